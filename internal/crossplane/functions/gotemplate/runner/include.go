package runner

// The real function refuses a template that is already open more often than this.
const mostNestedIncludes = 1000

func include(r *run, args arguments) (any, error) {
	args[0] = r.secrets.reveal(args[0])
	name := args.text(0)
	tree, err := r.template.defined(name)
	if err != nil {
		return nil, err
	}
	if r.included[name] > mostNestedIncludes {
		return nil, failure("the template includes itself more than %d levels deep", mostNestedIncludes)
	}
	if r.included == nil {
		r.included = map[string]int{}
	}
	start := len(r.text)
	r.included[name]++
	r.includes++
	err = r.execute(tree, binding{value: args[1]})
	r.includes--
	r.included[name]--
	text := string(r.text[start:])
	r.text = r.text[:start]
	return text, err
}
