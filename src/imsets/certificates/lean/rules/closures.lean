/-- The listed statements are derived, and each other one is missing from some model. -/
theorem closure_exact {rules given listed} (d : Derivation) (models : List Tree)
    (check : d.check rules given [listed.map Elementary.statement] ∧
      listed.all (fun e => e.PartOf e.statement) ∧ models.all (·.models rules given) ∧
      strict (d.tree.learnAll listed 0) fun known =>
        allElementary N fun e => known.testBit (d.tree.place e) || models.any (!·.has e)) :
    ∀ e : Elementary, e.On N →
      ((∀ M, Closed rules M → (∀ s ∈ given, Has M s) → M e) ↔ e ∈ listed ∨ ⟨e.b, e.a, e.K⟩ ∈ listed) := by
  obtain ⟨derived, parts, obey, whole⟩ := check
  refine fun e on => ⟨fun always => ?_, fun m M closed premises => ?_⟩
  · rw [strict_eq] at whole
    refine Tree.Known.learnAll (t := d.tree) (rules := []) (es := listed) (known := 0)
      (M := fun e => e ∈ listed ∨ ⟨e.b, e.a, e.K⟩ ∈ listed)
      ⟨fun _ _ _ => .symm, by simp⟩ (by simp [Tree.Known]) (fun _ => .inl) e ?_
    refine (Bool.or_eq_true_iff.1 (allElementary_sound whole on)).resolve_right fun h => ?_
    obtain ⟨t, m, absent⟩ := List.any_eq_true.1 h
    have model := t.models_sound (List.all_eq_true.1 obey t m)
    simp [always _ model.1 model.2] at absent
  · have all f (m : f ∈ listed) : M f := d.all closed premises derived _ (List.mem_map_of_mem m) f
      (of_decide_eq_true (List.all_eq_true.1 parts f m))
    exact m.elim (all e) fun m => closed.1 _ _ _ (all _ m)
