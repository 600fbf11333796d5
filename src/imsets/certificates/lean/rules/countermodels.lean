def Tree.has (t : Tree) (e : Elementary) : Bool := t.place e != 0

/-- Tests each list of `size` distinct members of `free`, with the members that it leaves. -/
def allLists : Nat → List Nat → (List Nat → List Nat → Bool) → Bool
  | 0, free, test => test [] free
  | size + 1, free, test => free.all fun v => allLists size (free.filter (· != v)) fun x => test (v :: x)

theorem allLists_sound : ∀ {x free : List Nat} {test}, allLists x.length free test → x.Nodup → x ⊆ free →
    ∃ left, test x left ∧ ∀ v ∈ free, v ∉ x → v ∈ left
  | [], free, _, h, _, _ => ⟨free, h, fun _ m _ => m⟩
  | v :: x, free, _, h, distinct, sub => by
    rw [List.nodup_cons] at distinct
    rw [List.cons_subset] at sub
    obtain ⟨left, ok, rest⟩ := allLists_sound (List.all_eq_true.1 h v sub.1) distinct.2 fun w m =>
      List.mem_filter.2 ⟨sub.2 m, bne_iff_ne.2 fun same => distinct.1 (same ▸ m)⟩
    refine ⟨left, ok, fun w m out => ?_⟩
    rw [List.mem_cons, not_or] at out
    exact rest w (List.mem_filter.2 ⟨m, bne_iff_ne.2 out.1⟩) out.2

def Tree.obeys (t : Tree) (rules : List Rule) : Bool :=
  rules.all fun r => allLists r.size (members N) fun x left => allSubsets (fun L =>
    !r.premises.all (fun p => t.has (p.at x L)) || r.conclusions.any fun p => t.has (p.at x L)) left 0

theorem Tree.closed (t : Tree) {rules} (check : t.obeys rules) : Closed rules (t.has ·) := by
  refine ⟨fun a b K => by simp [Tree.has, Tree.place, Nat.min_comm a, Nat.max_comm a], ?_⟩
  intro r listed x L ⟨size, distinct, inside, apart⟩ premises
  obtain ⟨left, ok, rest⟩ := allLists_sound (size ▸ List.all_eq_true.1 check r listed) distinct
    fun v m => mem_members (apart v m).1
  have := allSubsets_sound (K := L) ok (by simp) fun v m =>
    .inr (rest v (mem_members (subset_iff.1 inside v m)) fun used => (apart v used).2 m)
  simpa [List.all_eq_true.2 premises] using this

theorem Tree.has_all (t : Tree) {given : List Statement} (check : given.all fun s => allParts s.A s.B s.C t.has) :
    ∀ s ∈ given, Has (t.has ·) s := fun s m _ part => allParts_sound (List.all_eq_true.1 check s m) part

theorem Tree.lacks (t : Tree) {goals : List Statement} (missing : List Elementary)
    (check : ∀ s ∈ goals, ∃ e ∈ missing, e.PartOf s ∧ ¬ t.has e) : ∀ s ∈ goals, ¬ Has (t.has ·) s :=
  fun s m has => have ⟨e, _, part, absent⟩ := check s m; absent (has e part)
