theorem Markov.cuts [OrderedGroup R] {h : VarSet → R} {G selected given} (markov : Markov h G selected)
    (obeys : ∀ s ∈ given, Independent h s) (cuts : List (Elementary × Reach))
    (check : cuts.all fun c => c.1.On N && separates G (c.1.statement.given selected) c.2) :
    ∀ s ∈ given ++ cuts.map (·.1.statement), Independent h s := by
  refine List.forall_mem_append.2 ⟨obeys, List.forall_mem_map.2 fun c m => ?_⟩
  have := Bool.and_eq_true_iff.1 (List.all_eq_true.1 check c m)
  exact markov _ (of_decide_eq_true this.1) (separated_of_reach _ this.2)
