section
open Lean.Grind
variable {R : Type} [OrderedGroup R] {h : VarSet → R} {bit : R}

/-- A form is an imset with its constant at 0, and the coefficient of `h S` at `S + 1`. -/
def extend (h : VarSet → R) (bit : R) : Nat → R
  | 0 => bit
  | S + 1 => h S

def shift (u : Imset) : Imset := u.map fun t => (t.1, t.2 + 1)

theorem dot_shift (u : Imset) : dot (extend h bit) (shift u) = dot h u := by
  induction u with
  | nil => rfl
  | cons t u ih => exact congrArg _ ih

def informationForm : List VarSet → VarSet → Imset
  | [], C => [(-1, C + 1)]
  | A :: parts, C => minus (informationForm parts C) (informationForm parts (A ||| C))

def sumForm : List Quantity → Imset
  | [] => []
  | .of k parts C :: rest => scale k (informationForm parts C) ++ sumForm rest
  | .bits k :: rest => (k, 0) :: sumForm rest

theorem dot_sumForm (sum) : dot (extend h bit) (sumForm sum) = amount h bit sum := by
  have one parts : ∀ C, dot (extend h bit) (informationForm parts C) = information h parts C := by
    induction parts with
    | nil => simp [informationForm, information, dot, extend, IntModule.neg_zsmul, IntModule.one_zsmul, AddCommMonoid.add_zero]
    | cons A parts ih => simp [informationForm, information, dot_minus, ih]
  induction sum with
  | nil => rfl
  | cons q rest ih => cases q <;> simp only [sumForm, amount, dot_append, dot_scale, one, ih, dot] <;> rfl

def gapForm (left right : List Quantity) : Imset := minus (sumForm right) (sumForm left)

theorem gapForm_nonneg {left right} : 0 ≤ dot (extend h bit) (gapForm left right) ↔ amount h bit left ≤ amount h bit right := by
  rw [gapForm, dot_minus, dot_sumForm, dot_sumForm, OrderedAdd.sub_nonneg_iff]

/-- Each fact gives a form that is not negative. -/
inductive Fact where
  | condition (place : Nat) (reversed : Bool)
  | independent (place : Nat)
  | submodular (A B C : VarSet)
  | grows (S T : VarSet)
  | empty (k : Int)
  | bit

def Fact.form (conditions : List Relation) (known : List Statement) : Fact → Imset
  | .condition i reversed => match conditions[i]?, reversed with
    | some (.le left right), false | some (.eq left right), false => gapForm left right
    | some (.eq left right), true => gapForm right left
    | _, _ => []
  | .independent i => match known[i]? with
    | some s => shift s.imset
    | none => []
  | .submodular A B C => if Statement.On ⟨A, B, C⟩ N then minus [] (shift (Statement.imset ⟨A, B, C⟩)) else []
  | .grows S T => if Subset S T ∧ Subset T N then minus [(1, T + 1)] [(1, S + 1)] else []
  | .empty k => [(k, 1)]
  | .bit => [(1, 0)]

/-- All that the facts rest on. -/
structure Setting (h : VarSet → R) (bit : R) (conditions : List Relation) (known : List Statement) : Prop where
  unit : 0 ≤ bit
  polymatroid : Polymatroid h
  obeys : ∀ c ∈ conditions, c.Holds h bit
  has : ∀ s ∈ known, Independent h s

theorem dot_single (g : Nat → R) (S) : dot g [(1, S)] = g S := by
  simp only [dot, IntModule.one_zsmul, AddCommMonoid.add_zero]

theorem Fact.nonneg {conditions known} (s : Setting h bit conditions known) (fact : Fact) :
    0 ≤ dot (extend h bit) (fact.form conditions known) := by
  have zero := Std.le_refl (0 : R)
  cases fact <;> simp only [form]
  · split
    next listed => exact gapForm_nonneg.2 (s.obeys _ (List.mem_of_getElem? listed))
    next listed => exact gapForm_nonneg.2 (Std.le_of_eq (s.obeys _ (List.mem_of_getElem? listed)))
    next listed => exact gapForm_nonneg.2 (Std.le_of_eq (Eq.symm (s.obeys _ (List.mem_of_getElem? listed))))
    next => exact zero
  · split
    next listed => rw [dot_shift, independent_iff.1 (s.has _ (List.mem_of_getElem? listed))]; exact zero
    next => exact zero
  · split
    next on => rw [dot_minus, dot_shift, OrderedAdd.sub_nonneg_iff]; exact s.polymatroid.2.1.statement on
    next => exact zero
  · split
    next sub => rw [dot_minus, dot_single, dot_single, OrderedAdd.sub_nonneg_iff]; exact s.polymatroid.2.2 _ _ sub.1 sub.2
    next => exact zero
  · simpa only [dot, extend, s.polymatroid.1, IntModule.zsmul_zero, AddCommMonoid.add_zero] using zero
  · rw [dot_single]; exact s.unit

/-- The goals `left ≤ right`, with positive `shares`, add up to the weighted `facts`. -/
structure Sum where
  (shares : List (Nat × Nat)) (facts : List (Nat × Fact))

def Sum.check (p : Sum) (conditions : List Relation) (known : List Statement) (goals : List (List Quantity × List Quantity)) : Bool :=
  let goal i := goals.getD i ([], [])
  !p.shares.isEmpty && p.shares.all (fun share => 0 < share.1 && share.2 < goals.length) &&
  equal (p.shares.flatMap fun share => scale share.1 (gapForm (goal share.2).1 (goal share.2).2))
    (p.facts.flatMap fun fact => scale fact.1 (fact.2.form conditions known))

theorem nonneg_or {x y : R} (sum : 0 ≤ x + y) : 0 ≤ x ∨ 0 ≤ y :=
  (Std.le_total (a := 0) (b := y)).symm.imp_left fun low => Std.le_trans sum <| by
    simpa only [AddCommMonoid.add_zero] using OrderedAdd.add_le_add (Std.le_refl x) low

theorem nonneg_of_multiple {x : R} : ∀ {k : Nat}, 0 < k → 0 ≤ (k : Int) • x → 0 ≤ x
  | 1, _, h => IntModule.one_zsmul x ▸ h
  | k + 2, _, h => by
    rw [Int.natCast_succ, IntModule.add_zsmul, IntModule.one_zsmul] at h
    exact (nonneg_or h).elim (nonneg_of_multiple k.succ_pos) id

theorem some_nonneg {f : α → Imset} : ∀ {items : List α}, items ≠ [] → 0 ≤ dot h (items.flatMap f) → ∃ i ∈ items, 0 ≤ dot h (f i)
  | [i], _, sum => ⟨i, .head _, by simpa using sum⟩
  | i :: j :: rest, _, sum => by
    rw [List.flatMap_cons, dot_append] at sum
    exact (nonneg_or sum).elim (⟨i, .head _, ·⟩) fun later => (some_nonneg (by simp) later).imp fun _ => .imp_left (.tail _)

theorem Setting.some {conditions known goals} (s : Setting h bit conditions known) (p : Sum) (check : p.check conditions known goals) :
    ∃ goal ∈ goals, amount h bit goal.1 ≤ amount h bit goal.2 := by
  simp only [Sum.check, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at check
  have total := dot_flatMap (h := extend h bit) (0 ≤ ·) (Std.le_refl 0)
    (fun _ _ x y => by simpa only [AddCommMonoid.add_zero] using OrderedAdd.add_le_add x y)
    (f := fun fact : Nat × Fact => scale fact.1 (fact.2.form conditions known)) (items := p.facts)
    fun fact _ => dot_scale (h := extend h bit) .. ▸ OrderedAdd.zsmul_nonneg (Int.natCast_nonneg _) (fact.2.nonneg s)
  rw [← dot_congr (equal_sound check.2)] at total
  obtain ⟨share, m, good⟩ := some_nonneg (by simpa using check.1.1) total
  obtain ⟨positive, inside⟩ := check.1.2 share m
  rw [dot_scale] at good
  exact ⟨_, by simp [inside], gapForm_nonneg.1 (nonneg_of_multiple positive good)⟩

theorem Setting.le {conditions known left right} (s : Setting h bit conditions known) (p : Sum)
    (check : p.check conditions known [(left, right)]) : (Relation.le left right).Holds h bit := by
  simpa [Relation.Holds] using s.some p check

theorem Setting.eq {conditions known left right} (s : Setting h bit conditions known) (p q : Sum)
    (check : p.check conditions known [(right, left)] ∧ q.check conditions known [(left, right)]) : (Relation.eq left right).Holds h bit :=
  Std.le_antisymm (s.le q check.2) (s.le p check.1)

theorem Setting.bound {conditions known bound} {sums : List (List Quantity)} (s : Setting h bit conditions known) (p : Sum)
    (check : p.check conditions known (sums.map (bound, ·))) : ∃ sum ∈ sums, (Relation.le bound sum).Holds h bit := by
  obtain ⟨_, m, le⟩ := s.some p check
  obtain ⟨sum, listed, rfl⟩ := List.mem_map.1 m
  exact ⟨sum, listed, le⟩
end
