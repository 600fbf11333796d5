theorem subset_iff {S T : Nat} : S &&& T = S ↔ ∀ v, S.testBit v → T.testBit v := by
  simp [Nat.eq_iff_testBit_eq]

theorem disjoint_iff {S T : Nat} : S &&& T = 0 ↔ ∀ v, S.testBit v → T.testBit v = false := by
  simp [Nat.eq_iff_testBit_eq]

theorem mod_succ (S i : Nat) :
    S % 2 ^ (i + 1) = if S.testBit i then S % 2 ^ i ||| 2 ^ i else S % 2 ^ i := by
  refine Nat.eq_of_testBit_eq fun v => ?_
  by_cases same : i = v
  · subst same; split <;> simp [*]
  · have : v < i + 1 ↔ v < i := by omega
    split <;> simp [this, same]

theorem mod_size (S : Nat) : S % 2 ^ (S.log2 + 1) = S := Nat.mod_eq_of_lt Nat.lt_log2_self
