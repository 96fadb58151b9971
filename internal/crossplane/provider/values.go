package provider

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/schema/sample"
)

// A status of more values than this is made up only in part, beside all that is read of it.
const mostValues = 2000

// bySchema makes up a value for a field of a CRD. A list gets one item, and a map none.
func (r *report) bySchema(name string, schema document.Value) document.Value {
	if !schema.Exists() || r.count > mostValues {
		return document.Value{}
	}
	if enum := schema.Get("enum").Items(); len(enum) > 0 {
		return r.keep(healthiest(enum))
	}
	switch schema.Get("type").Str() {
	case "object":
		var members []document.Member
		for key, property := range schema.Get("properties").Members() {
			if value := r.byProperty(name, key, property); value.Exists() {
				members = append(members, document.Field(key, value))
			}
		}
		return r.keep(document.NewObject(members...))
	case "array":
		if item := r.bySchema(strings.TrimSuffix(name, "s"), schema.Get("items")); item.Exists() {
			return document.NewArray(item)
		}
		return document.NewArray()
	case "boolean":
		return r.ofKind(name, document.Bool)
	case "integer", "number":
		if minimum := schema.Get("minimum"); minimum.Float() > 1 {
			return r.keep(minimum)
		}
		return r.ofKind(name, document.Integer)
	}
	if pattern := schema.Get("pattern").Str(); pattern != "" {
		return r.keep(r.matching(pattern, int(schema.Get("minLength").Int())))
	}
	if text := sample.OfFormat(schema.Get("format").Str(), 0); text != "" {
		return r.keep(document.NewString(text))
	}
	return r.ofKind(name, document.String)
}

func (r *report) byProperty(parent, key string, schema document.Value) document.Value {
	if parent == "status" && key == "conditions" {
		return document.Value{}
	}
	return r.bySchema(key, schema)
}

func (r *report) matching(pattern string, shortest int) document.Value {
	_ = r.budget.Work(len(pattern) + sample.Longest) // the last charge of Report returns any refusal
	return document.NewString(sample.Matching(pattern, shortest, sample.Longest, 0))
}

func healthiest(states []document.Value) document.Value {
	healthy := slices.IndexFunc(states, func(state document.Value) bool { return state.IsSet() && !meansTrouble.MatchString(state.Text()) })
	return states[max(healthy, 0)]
}

func (r *report) ofKind(name string, kind document.Kind) document.Value {
	usual := r.byName(name)
	switch {
	case usual.Kind() == kind:
		return r.keep(usual)
	case kind == document.Array:
		return document.NewArray(r.ofKind(strings.TrimSuffix(name, "s"), document.String))
	case kind == document.Object:
		return document.NewObject()
	case kind == document.Bool:
		return r.keep(document.NewBool(false))
	case kind == document.String:
		return r.keep(document.NewString(usual.Text()))
	default:
		return r.keep(document.NewInt(1))
	}
}

// byName gives a field the form that the last word of its name leads a reader to expect.
func (r *report) byName(name string) document.Value {
	word := r.word(name)
	switch strings.ToLower(lastWord(strings.TrimSuffix(name, "Block"))) { // as in cidrBlock
	case "arn":
		return document.NewString(fmt.Sprintf("arn:aws:%s:us-east-1:123456789012:resource/%s", mark, word))
	case "url", "uri", "issuer":
		return document.NewString("https://" + word + ".example.org")
	case "endpoint", "host", "hostname", "address", "fqdn", "domain":
		return document.NewString(word + ".example.org")
	case "email":
		return document.NewString(word + "@example.org")
	case "ip":
		return document.NewString(sample.OfFormat("ipv4", 0))
	case "cidr":
		return document.NewString(sample.OfFormat("cidr", 0))
	case "time", "timestamp", "at":
		return document.NewString(Time)
	case "port":
		return document.NewInt(443)
	case "count", "replicas", "generation":
		return document.NewInt(1)
	case "ready", "available", "healthy":
		return document.NewBool(true)
	case "error":
		return document.NewString("")
	default:
		return document.NewString(word)
	}
}

// lastWord takes the last of the words in vpcId, vpcID or vpc_id.
func lastWord(name string) string {
	end := strings.TrimRightFunc(name, unicode.IsLower)
	if len(end) == len(name) {
		return name[len(strings.TrimRightFunc(name, unicode.IsUpper)):]
	}
	if last := len(end) - 1; last >= 0 && unicode.IsUpper(rune(end[last])) {
		return name[last:]
	}
	return name[len(end):]
}

// word is a text that tells where it came from, and may stand in a name or a label.
func (r *report) word(field string) string {
	const longest = 63
	word := strings.Map(func(c rune) rune {
		if c < unicode.MaxASCII && (unicode.IsLetter(c) || unicode.IsDigit(c)) {
			return unicode.ToLower(c)
		}
		return '-'
	}, mark+"-"+r.name+"-"+field)
	return strings.TrimRight(word[:min(len(word), longest)], "-")
}
