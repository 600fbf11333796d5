section
open Lean.Grind
variable {R : Type} [OrderedGroup R] {h : VarSet → R}

@[simp] theorem dot_append (u v : Imset) : dot h (u ++ v) = dot h u + dot h v := by
  induction u with
  | nil => exact (AddCommMonoid.zero_add _).symm
  | cons t u ih => simp only [List.cons_append, dot, ih, AddCommMonoid.add_assoc]

@[simp] theorem dot_scale (k) (u : Imset) : dot h (scale k u) = k • dot h u := by
  induction u with
  | nil => exact (IntModule.zsmul_zero k).symm
  | cons t u ih => simp only [scale] at ih; simp only [scale, List.map, dot, ih, IntModule.zsmul_add, IntModule.mul_zsmul]

theorem dot_minus (u v : Imset) : dot h (minus u v) = dot h u - dot h v := by
  simp only [minus, dot_append, dot_scale, IntModule.neg_zsmul, IntModule.one_zsmul, AddCommGroup.sub_eq_add_neg]

theorem dot_split (T) (u : Imset) : dot h u = value u T • h T + dot h (u.filter (·.2 != T)) := by
  induction u with
  | nil => simp [dot, value, IntModule.zero_zsmul, AddCommMonoid.add_zero]
  | cons t u ih =>
    by_cases same : t.2 = T
    · simp [dot, value, same, IntModule.add_zsmul, AddCommMonoid.add_assoc, ← ih]
    · simp [dot, value, same, AddCommMonoid.add_left_comm (value u T • h T), ← ih]

theorem dot_zero {u : Imset} (zero : ∀ T, value u T = 0) : dot h u = 0 := by
  generalize size : u.length = n
  induction n using Nat.strongRecOn generalizing u with | _ n ih =>
  match u with
  | [] => rfl
  | t :: u =>
    rw [dot_split t.2, zero, IntModule.zero_zsmul, AddCommMonoid.zero_add]
    refine ih _ ?_ (fun T => (value_filter (· != t.2) _ T).trans (by simp only [zero, ite_self])) rfl
    simpa [← size, Nat.lt_succ_iff] using List.length_filter_le ..

theorem dot_congr {u v : Imset} (same : ∀ T, value u T = value v T) : dot h u = dot h v :=
  AddCommGroup.sub_eq_zero_iff.1 <| (dot_minus u v).symm.trans <| dot_zero fun T => by
    simp only [minus, value_append, value_scale, same]; omega

theorem dot_statement (s : Statement) :
    dot h s.imset = (h (s.A ||| s.B ||| s.C) + h s.C) - (h (s.A ||| s.C) + h (s.B ||| s.C)) := by
  simp only [Statement.imset, dot, IntModule.neg_zsmul, IntModule.one_zsmul, AddCommGroup.sub_eq_add_neg,
    AddCommGroup.neg_add, AddCommMonoid.add_zero, AddCommMonoid.add_assoc]

theorem independent_iff {s : Statement} : Independent h s ↔ dot h s.imset = 0 := by
  rw [dot_statement, AddCommGroup.sub_eq_zero_iff]

theorem nonpos_iff {s : Statement} :
    dot h s.imset ≤ 0 ↔ h (s.A ||| s.B ||| s.C) + h s.C ≤ h (s.A ||| s.C) + h (s.B ||| s.C) := by
  rw [dot_statement, OrderedAdd.add_le_left_iff (h (s.A ||| s.C) + h (s.B ||| s.C)),
    AddCommGroup.sub_add_cancel, AddCommMonoid.zero_add]

/-- What is true of 0 and of each item, and is kept by sums, is true of their sum. -/
theorem dot_flatMap (P : R → Prop) (zero : P 0) (add : ∀ x y, P x → P y → P (x + y)) {f : α → Imset} :
    ∀ {items : List α}, (∀ i ∈ items, P (dot h (f i))) → P (dot h (items.flatMap f))
  | [], _ => zero
  | _ :: _, each => by
    rw [List.forall_mem_cons] at each
    rw [List.flatMap_cons, dot_append]
    exact add _ _ each.1 (dot_flatMap P zero add each.2)

theorem SumOf.nonpos {p u} (sum : SumOf p u) (each : ∀ e, p e → dot h e.statement.imset ≤ 0) : dot h u ≤ 0 := by
  obtain ⟨es, allowed, same⟩ := sum
  rw [dot_congr same]
  exact dot_flatMap (R := R) (· ≤ 0) (Std.le_refl 0)
    (fun _ _ x y => by simpa only [AddCommMonoid.add_zero] using OrderedAdd.add_le_add x y) fun e m => each e (allowed e m)

theorem Submodular.statement {V} (sub : Submodular V h) {s : Statement} (on : s.On V) : dot h s.imset ≤ 0 := by
  have inside := subset_iff.1 on.2.2.2
  simp only [Nat.testBit_or, Bool.or_eq_true] at inside
  have := sub (s.A ||| s.C) (s.B ||| s.C)
    (subset_iff.2 fun v m => inside v (by rw [Nat.testBit_or, Bool.or_eq_true] at m; exact m.imp_left .inl))
    (subset_iff.2 fun v m => inside v (by rw [Nat.testBit_or, Bool.or_eq_true] at m; exact m.imp_left .inr))
  rw [← Nat.or_and_distrib_right, on.1, Nat.zero_or,
    show s.A ||| s.C ||| (s.B ||| s.C) = s.A ||| s.B ||| s.C by ac_rfl] at this
  exact nonpos_iff.2 this

theorem Elementary.On.statement {e : Elementary} {V} (on : e.On V) : e.statement.On V := by
  obtain ⟨ne, a, b, na, nb, K⟩ := on
  simp only [Statement.On, Elementary.statement, disjoint_iff, Subset, subset_iff, Nat.testBit_or,
    Nat.testBit_two_pow, Bool.or_eq_true, decide_eq_true_eq, forall_eq']
  exact ⟨by simp [ne.symm], by simpa using na, by simpa using nb,
    by rintro v ((rfl | rfl) | m); exact a; exact b; exact subset_iff.1 K v m⟩

theorem Submodular.combinatorial (sub : Submodular N h) {u} (sum : Combinatorial u) : dot h u ≤ 0 :=
  sum.nonpos fun _ on => sub.statement on.statement

theorem add_zeros (x y : R) (hx : x = 0) (hy : y = 0) : x + y = 0 := by rw [hx, hy, AddCommMonoid.add_zero]

/-- The weighted sum of `uses`, less the imset of `goal`, is the sum of `blocks`. -/
theorem independent_of_sum (sub : Submodular N h) {goal : Statement} (uses blocks : List Block)
    (known : ∀ b ∈ uses, Independent h b.statement)
    (check : goal.On N ∧ addsUp blocks (minus (total uses) goal.imset)) : Independent h goal := by
  have zero : dot h (total uses) = 0 := dot_flatMap (R := R) (· = 0) rfl add_zeros fun b m => by
    rw [dot_scale, independent_iff.1 (known b m), IntModule.zsmul_zero]
  have low := sub.combinatorial (combinatorial_of_sum blocks check.2)
  rw [dot_minus, zero, OrderedAdd.add_le_left_iff (dot h goal.imset), AddCommGroup.sub_add_cancel,
    AddCommMonoid.zero_add] at low
  exact independent_iff.2 (Std.le_antisymm (sub.statement check.1) low)

deriving instance DecidableEq for Statement

theorem implied_by_sum (sub : Submodular N h) {given : List Statement} {goal : Statement}
    (obeys : ∀ s ∈ given, Independent h s) (uses blocks : List Block)
    (check : (∀ b ∈ uses, b.statement ∈ given) ∧ goal.On N ∧ addsUp blocks (minus (total uses) goal.imset)) :
    Independent h goal :=
  independent_of_sum sub uses blocks (fun b m => obeys _ (check.1 b m)) check.2
end
