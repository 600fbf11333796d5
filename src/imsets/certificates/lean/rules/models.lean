/-- A search tree of elementary statements, each with `a < b`, ordered by `K`, `a` and `b`. -/
inductive Tree where
  | nil
  | node (left : Tree) (a b : Nat) (K : VarSet) (right : Tree)

/-- The place of a statement, as in a heap; 0 if it is not found. -/
def Tree.find : Tree → Nat → Nat → Nat → Nat
  | .nil, _, _, _ => 0
  | .node left a' b' K' right, a, b, K =>
    bif K.beq K' && a.beq a' && b.beq b' then 1
    else bif (bif K.beq K' then bif a.beq a' then b.ble b' else a.ble a' else K.ble K') then 2 * left.find a b K
    else strict (right.find a b K) fun place => bif place.beq 0 then 0 else 2 * place + 1

theorem Tree.find_injective {a b K c d L} : ∀ {t : Tree}, t.find a b K ≠ 0 → t.find a b K = t.find c d L →
    a = c ∧ b = d ∧ K = L
  | .nil, found, _ => absurd rfl found
  | .node left a' b' K' right, found, same => by
    have shape a b K : let p := (node left a' b' K' right).find a b K
        (p = 1 ∧ (K = K' ∧ a = a') ∧ b = b') ∨ p = 2 * left.find a b K ∨ p = 0 ∨
        (p = 2 * right.find a b K + 1 ∧ right.find a b K ≠ 0) := by
      simp only [find, strict_eq]
      cases here : K.beq K' && a.beq a' && b.beq b'
      · cases (bif K.beq K' then bif a.beq a' then b.ble b' else a.ble a' else K.ble K')
        · cases right.find a b K
          · exact .inr (.inr (.inl rfl))
          · exact .inr (.inr (.inr ⟨rfl, Nat.succ_ne_zero _⟩))
        · exact .inr (.inl rfl)
      · exact .inl ⟨rfl, by simpa using here⟩
    rcases shape a b K with p | p | p | p <;> rcases shape c d L with q | q | q | q <;>
      first | omega | exact left.find_injective (by omega) (by omega) | exact right.find_injective p.2 (by omega)

def Tree.place (t : Tree) (e : Elementary) : Nat :=
  strict (min e.a e.b) fun a => strict (max e.a e.b) fun b => strict e.K (t.find a b)

/-- `M` has the statements whose places are the bits of `known`. -/
def Tree.Known (t : Tree) (M : Elementary → Prop) (known : Nat) : Prop := ∀ e, known.testBit (t.place e) → M e

def Tree.learn (t : Tree) (known : Nat) (e : Elementary) : Nat :=
  strict (t.place e) fun place => if place = 0 then known else known ||| 2 ^ place

theorem Tree.Known.learn {t : Tree} {M rules known e} (old : t.Known M known) (closed : Closed rules M) (new : M e) :
    t.Known M (t.learn known e) := fun f bit => by
  rw [Tree.learn, strict_eq] at bit
  split at bit
  · exact old f bit
  next found =>
    rw [Nat.testBit_or, Bool.or_eq_true, Nat.testBit_two_pow, decide_eq_true_eq] at bit
    refine bit.elim (old f) fun same => ?_
    simp only [Tree.place, strict_eq] at found same
    obtain ⟨low, high, K⟩ := Tree.find_injective found same
    obtain ⟨a, b, _⟩ := e
    obtain ⟨c, d, _⟩ := f
    simp only at low high K
    rcases (by omega : a = c ∧ b = d ∨ a = d ∧ b = c) with ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩
    · exact K ▸ new
    · exact K ▸ closed.1 _ _ _ new

def Tree.learnAll (t : Tree) : List Elementary → Nat → Nat
  | [], known => known
  | e :: es, known => strict (t.learn known e) (t.learnAll es)

theorem Tree.Known.learnAll {t : Tree} {M rules} (closed : Closed rules M) :
    ∀ {es known}, t.Known M known → (∀ e ∈ es, M e) → t.Known M (t.learnAll es known)
  | [], _, old, _ => old
  | e :: _, _, old, new => by
    rw [Tree.learnAll, strict_eq]
    exact (old.learn closed (new e (.head _))).learnAll closed fun f m => new f (.tail _ m)

/-- `next s`, with the sets of `s` computed first, so that the kernel can reuse what it found for them. -/
def Statement.strict (s : Statement) (next : Statement → α) : α :=
  Imsets.strict s.A fun A => Imsets.strict s.B fun B => Imsets.strict s.C fun C => next ⟨A, B, C⟩

@[simp] theorem Statement.strict_eq (s : Statement) (next : Statement → α) : s.strict next = next s := by
  simp only [Statement.strict, Imsets.strict_eq]

def Statement.parts (s : Statement) : List Elementary :=
  let found := (members s.A).flatMap fun a => (members s.B).flatMap fun b =>
    ((members (s.A ||| s.B)).filter fun v => v != a && v != b).foldr
      (fun v es => es ++ es.map fun e => ⟨a, b, e.K ||| 2 ^ v⟩) [(⟨a, b, s.C⟩ : Elementary)]
  found.filter (·.PartOf s)

def Tree.assume (t : Tree) (statements : List Statement) : Nat → Nat :=
  t.learnAll (statements.flatMap (·.strict Statement.parts))

theorem Tree.Known.assume {t : Tree} {M rules known statements} (old : t.Known M known) (closed : Closed rules M)
    (has : ∀ s ∈ statements, Has M s) : t.Known M (t.assume statements known) :=
  old.learnAll closed fun e m => by
    obtain ⟨s, listed, part⟩ := List.mem_flatMap.1 m
    rw [Statement.strict_eq] at part
    exact has s listed e (of_decide_eq_true (List.mem_filter.1 part).2)

def Tree.knows (t : Tree) (known : Nat) (s : Statement) : Bool :=
  s.strict fun s => allParts s.A s.B s.C fun e => known.testBit (t.place e)

theorem Tree.Known.has {t : Tree} {M known s} (valid : t.Known M known) (h : t.knows known s) : Has M s := by
  rw [Tree.knows, Statement.strict_eq] at h
  exact fun e part => valid e (allParts_sound h part)

/-- The steps work on a stack of cases, one of which is true of the model. A `rule` replaces the first
by one for each alternative. If there are several, it puts `full` after them, to gather what they share.
`close` drops the first if it reaches a goal, and otherwise intersects it into a later one. -/
inductive Step where
  | rule (place : Nat) (x : List VarSet)
  | close (later : Nat)

def derives (rules : List Rule) (goals : List (List Statement)) (t : Tree) (full : Nat) : List Step → List Nat → Bool
  | _, [] => true
  | [], cases => cases.all fun known => strict known fun known => goals.any (·.all (t.knows known))
  | .rule i x :: steps, known :: others => strict known fun known => rules[i]?.any fun r =>
    r.instance x && r.premises.all (fun p => t.knows known (p.at x)) &&
    derives rules goals t full steps (r.alternatives.map (fun ps => t.assume (ps.map (·.at x)) known) ++
      if r.alternatives.length = 1 then others else full :: others)
  | .close later :: steps, known :: others => strict known fun known =>
    if goals.any (·.all (t.knows known)) then derives rules goals t full steps others
    else others[later]?.any fun shared =>
      derives rules goals t full steps (others.take later ++ (shared &&& known) :: others.drop (later + 1))

theorem derives_sound {rules goals t full M} (closed : Closed rules M) : ∀ {steps cases},
    derives rules goals t full steps cases → ∀ known ∈ cases, t.Known M known → ∃ goal ∈ goals, ∀ s ∈ goal, Has M s := by
  have reached {known} (valid : t.Known M known) (h : goals.any (·.all (t.knows known))) : ∃ goal ∈ goals, ∀ s ∈ goal, Has M s :=
    (List.any_eq_true.1 h).imp fun _ h => ⟨h.1, fun s m => valid.has (List.all_eq_true.1 h.2 s m)⟩
  intro steps
  induction steps with
  | nil =>
    rintro (_ | ⟨first, others⟩) h known m valid
    · cases m
    · exact reached valid ((strict_eq known _).symm.trans (List.all_eq_true.1 h known m))
  | cons step steps ih =>
    rintro (_ | ⟨first, others⟩) h known m valid
    · cases m
    rw [List.mem_cons] at m
    rcases step with ⟨i, x⟩ | later <;> replace h := (strict_eq (α := Bool) ..).symm.trans h
    · simp only [Bool.and_eq_true, Option.any_eq_true, List.all_eq_true] at h
      obtain ⟨r, listed, ⟨fits, premises⟩, h⟩ := h
      rcases m with rfl | m
      · obtain ⟨ps, among, new⟩ := closed.2 r (List.mem_of_getElem? listed) x fits fun p m => valid.has (premises p m)
        exact ih h _ (List.mem_append_left _ (List.mem_map_of_mem among)) (valid.assume closed (List.forall_mem_map.2 new))
      · exact ih h _ (List.mem_append_right _ (by split; exact m; exact .tail _ m)) valid
    · split at h
      next goal => exact m.elim (fun same => reached (same ▸ valid) goal) (ih h _ · valid)
      obtain ⟨shared, at_, h⟩ := (Option.any_eq_true ..).1 h
      have meet (one : known = shared ∨ known = first) := ih h _ (List.mem_append_right _ (.head _)) fun e bit => by
        rw [Nat.testBit_and, Bool.and_eq_true] at bit
        exact valid e (one.elim (· ▸ bit.1) (· ▸ bit.2))
      refine m.elim (meet ∘ .inr) fun m => ?_
      obtain ⟨inside, rfl⟩ := List.getElem?_eq_some_iff.1 at_
      rw [← List.take_append_drop later others, List.drop_eq_getElem_cons inside, List.mem_append, List.mem_cons] at m
      rcases m with m | m | m
      · exact ih h _ (List.mem_append_left _ m) valid
      · exact meet (.inl m)
      · exact ih h _ (List.mem_append_right _ (.tail _ m)) valid

/-- `full` has a bit for each place in the tree. -/
structure Derivation where
  (tree : Tree) (full : Nat) (steps : List Step)

def Derivation.check (d : Derivation) (rules : List Rule) (given : List Statement) (goals : List (List Statement)) : Bool :=
  derives rules goals d.tree d.full d.steps [d.tree.assume given 0]

theorem Derivation.sound (d : Derivation) {rules given goals M} (closed : Closed rules M) (has : ∀ s ∈ given, Has M s)
    (check : d.check rules given goals) : ∃ goal ∈ goals, ∀ s ∈ goal, Has M s :=
  derives_sound closed check _ (.head _) (Tree.Known.assume (by simp [Tree.Known]) closed has)

theorem Derivation.all (d : Derivation) {rules given goal M} (closed : Closed rules M) (has : ∀ s ∈ given, Has M s)
    (check : d.check rules given [goal]) : ∀ s ∈ goal, Has M s := by
  simpa using d.sound closed has check

theorem Derivation.one (d : Derivation) {rules given M} {goals : List Statement} (closed : Closed rules M)
    (has : ∀ s ∈ given, Has M s) (check : d.check rules given (goals.map ([·]))) : ∃ s ∈ goals, Has M s := by
  obtain ⟨_, m, all⟩ := d.sound closed has check
  obtain ⟨s, listed, rfl⟩ := List.mem_map.1 m
  exact ⟨s, listed, all s (.head _)⟩
