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

/-- Each step takes the first open case. A rule puts back one case for each conclusion; a goal closes it. -/
inductive Step where
  | given (place a b : Nat) (K : VarSet)
  | rule (place : Nat) (x : List Nat) (L : VarSet)
  | goal (place : Nat)

def derives (rules : List Rule) (given : List Statement) (goals : List (List Statement)) (t : Tree) :
    List Step → List Nat → Bool
  | _, [] => true
  | [], _ => false
  | step :: steps, known :: others => strict known fun known =>
    match step with
    | .given i a b K => given[i]?.any (Elementary.PartOf ⟨a, b, K⟩ ·) &&
        derives rules given goals t steps (t.learn known ⟨a, b, K⟩ :: others)
    | .rule i x L => rules[i]?.any fun r => r.Fits x L && r.premises.all (fun p => known.testBit (t.place (p.at x L))) &&
        derives rules given goals t steps (r.conclusions.map (fun p => t.learn known (p.at x L)) ++ others)
    | .goal i => goals[i]?.any (·.all fun s => allParts s.A s.B s.C fun e => known.testBit (t.place e)) &&
        derives rules given goals t steps others

theorem derives_sound {rules given goals t M} (closed : Closed rules M) (has : ∀ s ∈ given, Has M s) :
    ∀ {steps cases}, derives rules given goals t steps cases → ∀ known ∈ cases, t.Known M known →
    ∃ goal ∈ goals, ∀ s ∈ goal, Has M s
  | [], _ :: _, h, _, _, _ => nomatch h
  | step :: steps, first :: others, h, known, m, valid => by
    have next {cases} := derives_sound (t := t) (goals := goals) (steps := steps) (cases := cases) closed has
    rw [List.mem_cons] at m
    cases step <;> simp only [derives, strict_eq, Bool.and_eq_true, Option.any_eq_true, List.all_eq_true, decide_eq_true_eq] at h
    · obtain ⟨⟨s, listed, part⟩, h⟩ := h
      rcases m with rfl | m
      · exact next h _ (.head _) (valid.learn closed (has s (List.mem_of_getElem? listed) _ part))
      · exact next h _ (.tail _ m) valid
    · obtain ⟨r, listed, ⟨fits, premises⟩, h⟩ := h
      rcases m with rfl | m
      · obtain ⟨p, among, new⟩ := closed.2 r (List.mem_of_getElem? listed) _ _ fits fun p m => valid _ (premises p m)
        exact next h _ (List.mem_append_left _ (List.mem_map_of_mem among)) (valid.learn closed new)
      · exact next h _ (List.mem_append_right _ m) valid
    · obtain ⟨⟨goal, listed, parts⟩, h⟩ := h
      rcases m with rfl | m
      · exact ⟨goal, List.mem_of_getElem? listed, fun s m e part => valid e (allParts_sound (parts s m) part)⟩
      · exact next h _ m valid

theorem derive_all {rules given goal M} (closed : Closed rules M) (has : ∀ s ∈ given, Has M s) (t steps)
    (check : derives rules given [goal] t steps [0]) : ∀ s ∈ goal, Has M s := by
  simpa using derives_sound closed has check 0 (.head _) (by simp [Tree.Known])

theorem derive_one {rules given M} {goals : List Statement} (closed : Closed rules M) (has : ∀ s ∈ given, Has M s) (t steps)
    (check : derives rules given (goals.map ([·])) t steps [0]) : ∃ s ∈ goals, Has M s := by
  obtain ⟨_, m, all⟩ := derives_sound closed has check 0 (.head _) (by simp [Tree.Known])
  obtain ⟨s, listed, rfl⟩ := List.mem_map.1 m
  exact ⟨s, listed, all s (.head _)⟩
