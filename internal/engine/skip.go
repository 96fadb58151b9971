package engine

// Skip records each step of a program as skipped, for a caller whose own condition on the whole of it is false.
func (r *Run) Skip(program *Program, scope Scope) error {
	r.scope = scope
	for _, written := range program.Steps {
		for _, step := range written.expansion() {
			if err := r.execute(step, func(*Step) error { return errConditionFalse }); err != nil {
				return err
			}
		}
	}
	return nil
}
