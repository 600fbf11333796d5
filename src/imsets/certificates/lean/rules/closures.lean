def Tree.learnAll (t : Tree) : List Elementary → Nat → Nat
  | [], known => known
  | e :: es, known => strict (t.learn known e) (t.learnAll es)

theorem Tree.Known.learnAll {t : Tree} {M rules} (closed : Closed rules M) :
    ∀ {es known}, t.Known M known → (∀ e ∈ es, M e) → t.Known M (t.learnAll es known)
  | [], _, old, _ => old
  | e :: _, _, old, new => by
    rw [Tree.learnAll, strict_eq]
    exact (old.learn closed (new e (.head _))).learnAll closed fun f m => new f (.tail _ m)

/-- The listed statements are derived, and the model of the tree has no others. -/
theorem closure_exact {rules given listed} (t : Tree) (steps)
    (check : derives rules given [listed.map Elementary.statement] t steps [0] ∧
      listed.all (fun e => e.PartOf e.statement) ∧ t.obeys rules ∧ given.all (fun s => allParts s.A s.B s.C t.has) ∧
      strict (t.learnAll listed 0) fun known => allElementary N fun e => !t.has e || known.testBit (t.place e)) :
    ∀ e : Elementary, e.On N →
      ((∀ M, Closed rules M → (∀ s ∈ given, Has M s) → M e) ↔ e ∈ listed ∨ ⟨e.b, e.a, e.K⟩ ∈ listed) := by
  obtain ⟨derived, parts, obeys, has, whole⟩ := check
  refine fun e on => ⟨fun always => ?_, fun m M closed premises => ?_⟩
  · rw [strict_eq] at whole
    have found : t.has e := always _ (t.closed obeys) (t.has_all has)
    refine Tree.Known.learnAll (t := t) (rules := []) (es := listed) (known := 0)
      (M := fun e => e ∈ listed ∨ ⟨e.b, e.a, e.K⟩ ∈ listed)
      ⟨fun _ _ _ => .symm, by simp⟩ (by simp [Tree.Known]) (fun _ => .inl) e ?_
    simpa [found] using allElementary_sound whole on
  · have all f (m : f ∈ listed) : M f := derive_all closed premises t steps derived _ (List.mem_map_of_mem m) f
      (of_decide_eq_true (List.all_eq_true.1 parts f m))
    exact m.elim (all e) fun m => closed.1 _ _ _ (all _ m)
