def members (V : VarSet) : List Nat := (List.range (V.log2 + 1)).filter V.testBit

theorem mem_members {V v : Nat} (h : V.testBit v) : v ∈ members V := by
  have := Nat.testBit_mod_two_pow V (V.log2 + 1) v
  rw [mod_size, h] at this
  simpa [members, h] using this.symm

def allSubsets (test : VarSet → Bool) : List Nat → VarSet → Bool
  | [], S => test S
  | v :: vs, S => allSubsets test vs S && strict (S ||| 2 ^ v) (allSubsets test vs)

theorem allSubsets_sound {test : VarSet → Bool} {K : Nat} : ∀ {vs : List Nat} {S : Nat},
    allSubsets test vs S → (∀ v, S.testBit v → K.testBit v) →
    (∀ v, K.testBit v → S.testBit v ∨ v ∈ vs) → test K
  | [], S, h, low, high => by
    have : K = S := Nat.eq_of_testBit_eq fun v => Bool.eq_iff_iff.2
      ⟨fun m => (high v m).resolve_right List.not_mem_nil, low v⟩
    exact this ▸ h
  | w :: vs, S, h, low, high => by
    simp only [allSubsets, strict_eq, Bool.and_eq_true] at h
    by_cases inside : K.testBit w
    · apply allSubsets_sound h.2 <;> simp only [Nat.testBit_or, Nat.testBit_two_pow, Bool.or_eq_true, decide_eq_true_eq]
      · exact fun v m => m.elim (low v) (· ▸ inside)
      · exact fun v m => (high v m).elim (.inl ∘ .inl) fun k => (List.mem_cons.1 k).imp_left (.inr ·.symm)
    · exact allSubsets_sound h.1 low fun v m => (high v m).imp_right fun k =>
        (List.mem_cons.1 k).resolve_left fun (same : v = w) => inside (same ▸ m)

/-- Tests each elementary part of `⟨A, B, C⟩`. The sets `A` and `B` may overlap. -/
def allParts (A B C : VarSet) (test : Elementary → Bool) : Bool :=
  (members A).all fun a => (members B).all fun b => a == b ||
    strict C (allSubsets (fun K => test ⟨a, b, K⟩) ((members (A ||| B)).filter fun v => v != a && v != b))

theorem allParts_sound {A B C : Nat} {test} (h : allParts A B C test) {e : Elementary}
    (part : e.PartOf ⟨A, B, C⟩) : test e := by
  obtain ⟨ha, hb, low, ne, -, -, na, nb, high⟩ := part
  simp only [allParts, List.all_eq_true, strict_eq, Bool.or_eq_true, beq_iff_eq] at h
  refine allSubsets_sound ((h _ (mem_members ha) _ (mem_members hb)).resolve_left ne)
    (subset_iff.1 low) fun v hv => ?_
  have inside := subset_iff.1 high v hv
  rw [Nat.testBit_or, Bool.or_eq_true] at inside
  refine inside.symm.imp id fun m => List.mem_filter.2 ⟨mem_members m, ?_⟩
  simp only [Bool.and_eq_true, bne_iff_ne]
  exact ⟨fun same => na (same ▸ hv), fun same => nb (same ▸ hv)⟩

def allElementary (V : VarSet) (test : Elementary → Bool) : Bool := allParts V V 0 test

theorem allElementary_sound {V : Nat} {test} (h : allElementary V test) {e : Elementary}
    (on : e.On V) : test e :=
  allParts_sound h ⟨on.2.1, on.2.2.1, Nat.zero_and _, by simpa using on⟩
