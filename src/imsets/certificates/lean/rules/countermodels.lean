def Tree.has (t : Tree) (e : Elementary) : Bool := t.place e != 0

def Tree.holds (t : Tree) (s : Statement) : Bool := s.strict fun s => allParts s.A s.B s.C t.has

theorem Tree.holds_sound {t : Tree} {s} (h : t.holds s) : Has (t.has ·) s := by
  rw [Tree.holds, Statement.strict_eq] at h
  exact fun _ => allParts_sound h

def Tree.lacks (t : Tree) (s : Statement) : Bool := s.strict fun s => s.parts.any (!t.has ·)

theorem Tree.lacks_sound {t : Tree} {s} (h : t.lacks s) : ¬ Has (t.has ·) s := fun has => by
  rw [Tree.lacks, Statement.strict_eq] at h
  obtain ⟨e, m, absent⟩ := List.any_eq_true.1 h
  simp [has e (of_decide_eq_true (List.mem_filter.1 m).2)] at absent

def allFits : List Letter → VarSet → (List VarSet → Bool) → Bool
  | [], _, test => test []
  | .one :: letters, free, test => (members free).all fun v => strict (2 ^ v) fun S =>
    strict (free ^^^ S) (allFits letters · fun x => test (S :: x))
  | .any :: letters, free, test =>
    allSubsets (fun S => strict (free ^^^ S) (allFits letters · fun x => test (S :: x))) (members free) 0

theorem allFits_sound : ∀ {letters x free test}, allFits letters free test → fits letters x free → test x
  | [], [], _, _, h, _ => h
  | .one :: letters, S :: x, free, test, h, fit => by
    simp only [fits, Bool.and_eq_true, decide_eq_true_eq] at fit
    have inside := subset_iff.1 fit.1.2 S.log2 (by rw [congrArg Nat.testBit fit.1.1, Nat.testBit_two_pow_self])
    have := List.all_eq_true.1 h _ (mem_members inside)
    rw [strict_eq, strict_eq, ← fit.1.1] at this
    exact allFits_sound (test := fun x => test (S :: x)) this fit.2
  | .any :: letters, S :: x, free, test, h, fit => by
    simp only [fits, Bool.and_eq_true, decide_eq_true_eq] at fit
    have := allSubsets_sound (K := S) h (by simp) fun v m => .inr (mem_members (subset_iff.1 fit.1 v m))
    rw [strict_eq] at this
    exact allFits_sound (test := fun x => test (S :: x)) this fit.2

/-- The statements of the tree have the premises and obey the rules. -/
def Tree.models (t : Tree) (rules : List Rule) (given : List Statement) : Bool :=
  given.all t.holds && rules.all fun r => allFits r.letters N fun x =>
    r.premises.any (fun p => t.lacks (p.at x)) || r.alternatives.any (·.all fun p => t.holds (p.at x)) || !r.instance x

theorem Tree.models_sound {t : Tree} {rules given} (check : t.models rules given) :
    Closed rules (t.has ·) ∧ ∀ s ∈ given, Has (t.has ·) s := by
  simp only [Tree.models, Bool.and_eq_true, List.all_eq_true] at check
  refine ⟨⟨fun a b K => by simp [Tree.has, Tree.place, Nat.min_comm a, Nat.max_comm a], ?_⟩,
    fun s m => t.holds_sound (check.1 s m)⟩
  intro r listed x fit premises
  have := allFits_sound (check.2 r listed) (Bool.and_eq_true_iff.1 fit).1
  simp only [fit, Bool.not_true, Bool.or_false, Bool.or_eq_true, List.any_eq_true, List.all_eq_true] at this
  rcases this with ⟨p, m, h⟩ | ⟨ps, m, h⟩
  · exact absurd (premises p m) (t.lacks_sound h)
  · exact ⟨ps, m, fun p m => t.holds_sound (h p m)⟩

theorem Tree.refutes (t : Tree) {rules given} {goals : List Statement} (check : t.models rules given ∧ goals.all t.lacks) :
    ∃ M, Closed rules M ∧ (∀ s ∈ given, Has M s) ∧ ∀ s ∈ goals, ¬ Has M s :=
  ⟨_, (t.models_sound check.1).1, (t.models_sound check.1).2, fun s m => t.lacks_sound (List.all_eq_true.1 check.2 s m)⟩
