/-- Weak union and decomposition. A route that is active for the part is restarted whenever it meets `A`. -/
theorem Separated.part {G s} (apart : Separated G s) (on : s.On N) {e : Elementary} (part : e.PartOf s) :
    Separated G e.statement := by
  obtain ⟨ha, hb, low, -, -, -, -, -, high⟩ := part
  have start {v} (m : s.A.testBit v) : Route G s.A s.C v false false := by
    simpa only [disjoint_iff.1 on.2.1 v m] using Route.start (G := G) (C := s.C) m
  let P v head met := (met = true ∧ head = false) ∨ Route G s.A s.C v head met ∨
    (met = true ∧ Route G s.A s.C v false false ∧ Route G s.A s.C v true false)
  have enter {w head} (r : Route G s.A s.C w head (s.C.testBit w)) : P w head (e.K.testBit w) := by
    cases c : s.C.testBit w <;> rw [c] at r
    · cases k : e.K.testBit w
      · exact .inr (.inl r)
      · have inside := subset_iff.1 high w k
        simp only [Nat.testBit_or, c, Bool.or_false, Bool.or_eq_true] at inside
        have a := inside.resolve_right (apart w head · r)
        cases head
        · exact .inl ⟨rfl, rfl⟩
        · exact .inr (.inr ⟨rfl, start a, r⟩)
    · exact .inr (.inl (subset_iff.1 low w c ▸ r))
  have all {v head met} (r : Route G (2 ^ e.a) e.K v head met) : P v head met := by
    induction r with
    | start m =>
      rw [Nat.testBit_two_pow, decide_eq_true_eq] at m
      exact enter (.start (m ▸ ha))
    | @line v head met w _ edge ih =>
      rcases ih with ⟨rfl, rfl⟩ | r | ⟨rfl, r₁, r₂⟩
      · exact .inl ⟨rfl, rfl⟩
      · cases met
        · exact enter (r.line edge)
        · exact .inr (.inl (r.line edge))
      · have r₁ := r₁.line edge
        have r₂ := r₂.line edge
        cases head
        · exact .inl ⟨rfl, rfl⟩
        · cases c : s.C.testBit w <;> rw [c] at r₁ r₂
          · exact .inr (.inr ⟨rfl, r₁, r₂⟩)
          · exact .inr (.inl r₂)
    | along _ edge ih =>
      rcases ih with ⟨no, -⟩ | r | ⟨no, -⟩
      · cases no
      · exact enter (r.along edge)
      · cases no
    | against _ edge ih =>
      rcases ih with ⟨rfl, no⟩ | r | ⟨-, r, -⟩
      · cases no
      · exact enter (r.against edge)
      · exact enter (r.against edge)
  intro v head (m : (2 ^ e.b).testBit v) r
  rw [Nat.testBit_two_pow, decide_eq_true_eq] at m
  rcases all r with ⟨no, -⟩ | r | ⟨no, -⟩
  · cases no
  · exact apart v head (m ▸ hb) r
  · cases no

theorem Witness.markov (w : Witness) {G} (routes) (check : w.explained G 0 routes) : Markov w.h G := fun s on apart => by
  obtain ⟨es, parts, same⟩ := s.sumOf_parts on
  rw [independent_iff, dot_congr same]
  refine dot_flatMap (R := Int) (· = 0) rfl add_zeros fun e m => independent_iff.1 ?_
  have inside := subset_iff.1 on.2.2.2
  obtain ⟨-, -, -, ne, a, b, na, nb, K⟩ := parts e m
  refine w.independent check ⟨ne, inside _ a, inside _ b, na, nb, subset_iff.2 fun v m => inside v (subset_iff.1 K v m)⟩ ?_
  rw [Nat.or_zero]
  exact apart.part on (parts e m)
