package crd

import (
	"fmt"
	"maps"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/openapi"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
)

// refusalOf says why the API server would refuse the CRD that Crossplane makes of an XRD, unless it meets a limit first.
func refusalOf(budget *limit.Budget, xrd document.Value, kind *Kind) error {
	c := establisher{budget: budget, xrd: xrd}
	versions := xrd.Dig("spec", "versions").Items()
	said, referenceable := 0, 0
	for i, version := range versions {
		if flag := version.Get("referenceable"); flag.IsTrue() {
			kind.referenceable = kind.apiVersions[i]
			referenceable++
		} else if flag.IsSet() {
			said++
		}
		at := append(document.Keys("spec", "versions"), document.Index(i), document.Key("schema"), document.Key("openAPIV3Schema"))
		compiled := kind.versions[kind.apiVersions[i]]
		c.check(at, compiled.root())
		c.checkTransitions(at, compiled.root(), compiled.rules, true)
	}
	if referenceable > 1 || said == len(versions) {
		c.refuse(document.Keys("spec", "versions"), "exactly one version must be referenceable")
	}
	c.checkScope()
	c.checkNames()
	return c.faults.Err()
}

type establisher struct {
	budget *limit.Budget
	xrd    document.Value
	faults fault.List
}

func (c *establisher) refuse(at document.Path, reason string) {
	c.faults.Add(fault.New(fault.SchemaViolation, at.Pointer(), "a cluster never establishes this XRD: %s", reason))
}

func (c *establisher) checkScope() {
	scope := object.ScopeOfXRD(c.xrd)
	isLegacy := scope == "LegacyCluster"
	switch {
	case scopes[scope] == UnknownScope:
		c.refuse(document.Keys("spec", "scope"), "scope must be Namespaced, Cluster or LegacyCluster")
	case isLegacy && c.xrd.Get("apiVersion").Str() != xrdV1:
		c.refuse(document.Keys("spec", "scope"), "scope can be LegacyCluster only in "+xrdV1)
	}
	for _, field := range []string{"claimNames", "connectionSecretKeys"} {
		if c.xrd.Dig("spec", field).IsSet() && !isLegacy {
			c.refuse(document.Keys("spec", field), "spec."+field+" is only for an XRD of "+xrdV1+" with the scope LegacyCluster")
		}
	}
}

func (c *establisher) checkNames() {
	spec := c.xrd.Get("spec")
	name, plural := object.Name(c.xrd), spec.Dig("names", "plural").Str()
	if wanted := plural + "." + spec.Get("group").Str(); name != "" && plural != "" && name != wanted {
		c.refuse(object.NamePath, fmt.Sprintf("metadata.name must be %.320s, its plural and its group", wanted))
	}
	for _, field := range []string{"kind", "plural", "singular", "listKind"} {
		if claim := spec.Dig("claimNames", field); claim.IsSet() && document.Equal(claim, spec.Dig("names", field)) {
			c.refuse(document.Keys("spec", "claimNames", field), "spec.claimNames."+field+" must differ from that in spec.names")
		}
	}
}

func (c *establisher) check(at document.Path, n *openapi.Node) {
	if n == nil || c.faults.Ended() {
		return
	}
	if value := n.Keywords.Get("default"); value.IsSet() {
		c.checkDefault(openapi.Under(at, "default"), n, value)
	}
	if n.Keywords.Get("uniqueItems").IsTrue() {
		c.refuse(openapi.Under(at, "uniqueItems"), "uniqueItems is not allowed; use "+openapi.ListType+": set")
	}
	if additional := n.Keywords.Get("additionalProperties"); len(n.Properties) > 0 && additional.IsSet() && !additional.IsTrue() {
		c.refuse(openapi.Under(at, "additionalProperties"), "additionalProperties cannot stand beside properties")
	}
	c.checkListType(at, n)
	for _, key := range slices.Sorted(maps.Keys(n.Properties)) {
		c.check(propertyPath(at, key), n.Properties[key])
	}
	c.check(openapi.Under(at, "additionalProperties"), n.Additional)
	c.check(openapi.Under(at, "items"), n.Items)
}

// checkListType makes sure that every item of a set or a map has something to be known by.
func (c *establisher) checkListType(at document.Path, n *openapi.Node) {
	listType := n.Keywords.Get(openapi.ListType).Str()
	if listType == "" || n.Items == nil {
		return
	}
	if !document.Equal(n.Keywords, c.xrd.At(at)) { // it is one of those that Crossplane adds, such as the conditions
		return
	}
	if listType == "set" && n.Items.Keywords.Get("type").Str() == "object" && n.Items.Keywords.Get(openapi.MapType).Str() != "atomic" {
		c.refuse(openapi.Under(at, openapi.ListType), "the objects of a set need x-kubernetes-map-type: atomic")
	}
	for _, key := range n.UniqueKeys {
		property := n.Items.Properties[key]
		isAlwaysThere := slices.Contains(n.Items.Required, key) || property.Keywords.Get("default").IsSet()
		if !isAlwaysThere || property.Is("nullable") {
			c.refuse(openapi.Under(at, openapi.ListMapKeys), fmt.Sprintf("the key %.80q must be required or have a default, and may not be nullable", key))
		}
	}
}

// checkTransitions refuses oldSelf where a cluster cannot tell which old value a new one replaces.
func (c *establisher) checkTransitions(at document.Path, n *openapi.Node, tree *ruleTree, isPaired bool) {
	if n == nil || tree == nil {
		return
	}
	if !isPaired && slices.ContainsFunc(tree.rules, func(r rule) bool { return r.condition.usesOldSelf }) {
		c.refuse(openapi.Under(at, openapi.Validations), "a rule inside a list can use oldSelf only if the list has "+openapi.ListType+": map")
	}
	for _, key := range slices.Sorted(maps.Keys(tree.properties)) {
		c.checkTransitions(propertyPath(at, key), n.Properties[key], tree.properties[key], isPaired)
	}
	c.checkTransitions(openapi.Under(at, "additionalProperties"), n.Additional, tree.additional, isPaired)
	c.checkTransitions(openapi.Under(at, "items"), n.Items, tree.items, isPaired && len(n.UniqueKeys) > 0)
}

// checkDefault takes a default as it is written: the defaults of the fields inside it do not complete it.
func (c *establisher) checkDefault(at document.Path, n *openapi.Node, value document.Value) {
	result, err := openapi.Check(c.budget, n, value)
	c.faults.Add(err)
	for _, violation := range result.Violations {
		c.refuse(at, slices.Concat(document.Keys("default"), violation.Path).String()+" "+violation.Message)
	}
	if value.Len() > 0 {
		shape.Prune(n.Part(), value, func(path document.Path, _ *shape.Part) {
			c.refuse(at, "the default has "+path.String()+", which is not declared")
		})
	}
}
