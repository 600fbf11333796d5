/-- A lower bound on the sum of `score` over the summands of a decomposition. -/
structure Bound where
  score : Elementary → Int
  least : Int

def Bound.Holds (b : Bound) (es : List Elementary) : Prop := b.least ≤ (es.map b.score).sum

/-- The sum of the bounds with these weights. -/
def Bound.combine (first : Bound) : List Nat → List Bound → Bound
  | k :: ks, b :: bs =>
    let rest := first.combine ks bs
    ⟨fun e => k * b.score e + rest.score e, k * b.least + rest.least⟩
  | _, _ => first

theorem sum_linear (k : Int) (f g : Elementary → Int) (es : List Elementary) :
    (es.map fun e => k * f e + g e).sum = k * (es.map f).sum + (es.map g).sum := by
  induction es with
  | nil => simp
  | cons e es ih => simp only [List.map_cons, List.sum_cons, ih, Int.mul_add]; omega

theorem Bound.combine_holds {first : Bound} {es} (one : first.Holds es) (ks bs) (all : ∀ b ∈ bs, Holds b es) :
    (first.combine ks bs).Holds es := by
  fun_induction combine first ks bs with
  | case1 k ks b bs _ ih =>
    rw [List.forall_mem_cons] at all
    rw [Holds, sum_linear]
    exact Int.add_le_add (Int.mul_le_mul_of_nonneg_left all.1 (Int.natCast_nonneg k)) (ih all.2)
  | case2 => exact one

/-- A split on how often a statement is a summand, or a function and weights that rule a case out. -/
inductive Cases where
  | split (e : Elementary) (most : Int) (low high : Cases)
  | leaf (y : Imset) (weights : List Nat)

/-- 1 if `f` is `e`, or `e` with its sides swapped, once it is cut down to `V`. -/
def counts (V : VarSet) (e f : Elementary) : Int :=
  if 2 ^ e.a ||| 2 ^ e.b = 2 ^ f.a ||| 2 ^ f.b ∧ e.K = f.K &&& V then 1 else 0

def Cases.close (u : Imset) (face : Witness) : Cases → List Bound → Bool
  | .split e most low high, bounds =>
    low.close u face (⟨fun f => -1 * counts face.on e f, -most⟩ :: bounds) &&
    high.close u face (⟨counts face.on e, most + 1⟩ :: bounds)
  | .leaf y weights, bounds =>
    let y S := strict (S &&& face.on) (value y)
    let b := Bound.combine ⟨fun e => dot y e.statement.imset, dot y u⟩ weights bounds
    0 < b.least && allElementary N fun e => dot face.h e.statement.imset != 0 || b.score e ≤ 0

theorem dot_sum (y : VarSet → Int) (es : List Elementary) :
    dot y (es.flatMap (·.statement.imset)) = (es.map fun e => dot y e.statement.imset).sum := by
  induction es with
  | nil => rfl
  | cons e es ih => rw [List.flatMap_cons, dot_append, ih]; rfl

theorem sum_nonpos {f : Elementary → Int} : ∀ {es : List Elementary}, (∀ e ∈ es, f e ≤ 0) →
    (es.map f).sum ≤ 0 ∧ ∀ e ∈ es, (es.map f).sum ≤ f e
  | [], _ => by simp
  | e :: es, h => by
    rw [List.forall_mem_cons] at h ⊢
    have ⟨total, each⟩ := sum_nonpos h.2
    have := h.1
    rw [List.map_cons, List.sum_cons]
    exact ⟨by omega, by omega, fun g m => by have := each g m; omega⟩

theorem not_combinatorial {u} (face : Witness) (cases : Cases)
    (check : dot face.h u = 0 ∧ cases.close u face []) : ¬ Combinatorial u := fun ⟨es, on, same⟩ => by
  have adds (y : VarSet → Int) := (dot_congr (h := y) same).trans (dot_sum y es)
  have below e (m : e ∈ es) := face.sound.statement (on e m).statement
  have tight e (m : e ∈ es) : dot face.h e.statement.imset = 0 :=
    Int.le_antisymm (below e m) (check.1 ▸ adds face.h ▸ (sum_nonpos below).2 e m)
  suffices ∀ bounds, cases.close u face bounds → ¬ ∀ b ∈ bounds, b.Holds es from this [] check.2 (by simp)
  clear check
  induction cases with
  | split e most low high ih₁ ih₂ =>
    intro bounds h all
    rw [Cases.close, Bool.and_eq_true] at h
    refine ih₂ _ h.2 (List.forall_mem_cons.2 ⟨Int.not_le.1 fun few => ih₁ _ h.1 (List.forall_mem_cons.2 ⟨?_, all⟩), all⟩)
    have := sum_linear (-1) (counts face.on e) (fun _ => 0) es
    simp only [Int.add_zero, List.map_const', List.sum_replicate_int, Int.mul_zero] at this
    simp only [Bound.Holds, this] at few ⊢
    omega
  | leaf y weights =>
    intro bounds h all
    simp only [Cases.close, Bool.and_eq_true, decide_eq_true_eq] at h
    refine Int.not_le.2 h.1 (Int.le_trans (Bound.combine_holds (Int.le_of_eq (adds _)) weights bounds all)
      (sum_nonpos fun e m => ?_).1)
    simpa only [tight e m, bne_self_eq_false, Bool.false_or, decide_eq_true_eq] using allElementary_sound h.2 (on e m)
