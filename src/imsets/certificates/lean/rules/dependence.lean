theorem follow_congr {G B} {K L : VarSet} : ∀ {rest : List Nat}, (∀ v ∈ rest, K.testBit v = L.testBit v) → ∀ v head met,
    follow G B K v head met rest = follow G B L v head met rest
  | [], _, _, _, _ => rfl
  | w :: rest, same, _, _, _ => by
    rw [List.forall_mem_cons] at same
    simp only [follow, same.1, follow_congr same.2]

theorem active_congr {G A B} {K L : VarSet} : ∀ {route : List Nat}, (∀ v ∈ route, K.testBit v = L.testBit v) →
    active G ⟨A, B, K⟩ route = active G ⟨A, B, L⟩ route
  | [], _ => rfl
  | w :: rest, same => by
    rw [List.forall_mem_cons] at same
    simp only [active, same.1, follow_congr same.2]

theorem single_and (v V : Nat) : 2 ^ v &&& V = if V.testBit v then 2 ^ v else 0 := by
  refine Nat.eq_of_testBit_eq fun w => ?_
  by_cases same : v = w <;> split <;> simp_all

/-- Each dependence of the witness among its own variables has an active route, on which no other is observed. -/
def Witness.explained (w : Witness) (G : Graph) (selected : VarSet) (routes : List (List Nat)) : Bool :=
  routes.all (·.all fun v => w.on.testBit v || !N.testBit v) &&
  allElementary w.on fun e => Independent (strict · w.f) e.statement || routes.any (active G ⟨2 ^ e.a, 2 ^ e.b, e.K ||| selected⟩)

theorem Witness.independent (w : Witness) {G selected routes} (check : w.explained G selected routes) {e : Elementary}
    (on : e.On N) (apart : Separated G ⟨2 ^ e.a, 2 ^ e.b, e.K ||| selected⟩) : Independent w.h e.statement := by
  rw [Witness.explained, Bool.and_eq_true] at check
  simp only [Independent, Witness.h, Elementary.statement, strict_eq, Nat.and_or_distrib_right, single_and]
  cases a : w.on.testBit e.a
  · simp [Int.add_comm]
  cases b : w.on.testBit e.b
  · simp
  obtain ⟨ne, -, -, na, nb, inside⟩ := on
  have := allElementary_sound check.2 (e := ⟨e.a, e.b, e.K &&& w.on⟩)
    ⟨ne, a, b, by simp [na], by simp [nb], by simp [Subset, Nat.and_assoc]⟩
  simp only [Bool.or_eq_true, decide_eq_true_eq, List.any_eq_true, Independent, strict_eq] at this
  refine this.resolve_right fun ⟨route, listed, h⟩ => connected_of_route route ((active_congr fun v m => ?_).trans h) apart
  have own := List.all_eq_true.1 (List.all_eq_true.1 check.1 _ listed) v m
  have observed := subset_iff.1 inside v
  rw [Nat.testBit_or, Nat.testBit_or, Nat.testBit_and]
  cases k : e.K.testBit v
  · rfl
  · rw [observed k, Bool.not_true, Bool.or_false] at own; rw [own]; rfl
