instance (h : VarSet → Int) (bit : Int) : ∀ r : Relation, Decidable (r.Holds h bit)
  | .le .. => Int.decLe ..
  | .eq .. => Int.decEq ..

/-- A submodular function that is greatest at `N` never falls. -/
theorem Witness.polymatroid (w : Witness)
    (check : w.h 0 = 0 ∧ allSubsets (fun S => w.f S ≤ w.h N) (members w.on) 0) : Polymatroid w.h := by
  refine ⟨check.1, w.sound, fun S T low high => ?_⟩
  have bits v := And.intro (subset_iff.1 low v) (subset_iff.1 high v)
  have sets : T ||| (N ^^^ T ||| S) = N ∧ T &&& (N ^^^ T ||| S) = S ∧ Subset (N ^^^ T ||| S) N := by
    refine ⟨?_, ?_, ?_⟩ <;> refine Nat.eq_of_testBit_eq fun v => ?_ <;> have := bits v <;>
      simp only [Nat.testBit_or, Nat.testBit_and, Nat.testBit_xor] <;> revert this <;>
      cases S.testBit v <;> cases T.testBit v <;> cases N.testBit v <;> decide
  have sub := w.sound T _ high sets.2.2
  rw [sets.1, sets.2.1] at sub
  have top : w.h (N ^^^ T ||| S) ≤ w.h N := by
    rw [Witness.h, strict_eq]
    exact of_decide_eq_true <| allSubsets_sound check.2 (by simp) fun v m =>
      .inr (mem_members (Bool.and_eq_true_iff.1 (Nat.testBit_and .. ▸ m)).2)
  change (_ : Int) + _ ≤ _ + _ at sub
  omega
