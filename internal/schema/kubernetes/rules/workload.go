package rules

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

func checkReplicaSet(obj field, _ document.Value) {
	checkReplicated(obj.get("spec"), map[string]bool{})
}

func checkReplicated(spec field, volumes map[string]bool) {
	spec.get("replicas").notNegative()
	checkSelector(spec.get("selector"), spec.get("template", "metadata", "labels"))
	checkTemplate(spec.get("template"), volumes)
	spec.get("template", "spec", "restartPolicy").oneOf("Always")
}

func checkSelector(selector, labels field) {
	if selector.Get("matchLabels").Len()+selector.Get("matchExpressions").Len() == 0 {
		selector.fail("is required, with at least one label")
		return
	}
	matches := true
	for key, wanted := range selector.Get("matchLabels").Members() {
		matches = matches && labels.Get(key).Exists() && labels.Get(key).Str() == wanted.Str()
	}
	for expression := range selector.get("matchExpressions").each() {
		expression.get("operator").required().oneOf("In", "NotIn", "Exists", "DoesNotExist")
		matches = matches && !rulesOut(expression.Value, labels.Value)
	}
	if !matches {
		labels.fail("must match spec.selector")
	}
}

func rulesOut(expression, labels document.Value) bool {
	label := labels.Get(expression.Get("key").Str())
	isListed := label.Exists() && slices.ContainsFunc(expression.Get("values").Items(), func(v document.Value) bool { return v.Str() == label.Str() })
	switch expression.Get("operator").Str() {
	case "In":
		return !isListed
	case "NotIn":
		return isListed
	case "Exists":
		return !label.Exists()
	default:
		return label.Exists()
	}
}

var percentage = regexp.MustCompile(`^\d+%$`)

func checkDeployment(obj field, old document.Value) {
	checkReplicaSet(obj, old)
	strategy := obj.get("spec", "strategy")
	strategy.get("type").oneOf("RollingUpdate", "Recreate")
	rolling := strategy.get("rollingUpdate")
	if rolling.IsSet() && strategy.Get("type").Str() == "Recreate" {
		rolling.fail("must be left out where the type is Recreate; one that the server once filled in stays until it is removed")
	}
	zeros := 0
	for bound := range rolling.each() {
		if bound.Kind() == document.String && !percentage.MatchString(bound.Str()) {
			bound.fail("must be a number without quotes, or a percentage")
		}
		if bound.Text() == "0" || bound.Str() == "0%" {
			zeros++
		}
	}
	if zeros == 2 {
		rolling.get("maxUnavailable").fail("may not be 0 where maxSurge is 0")
	}
}

func checkStatefulSet(obj field, old document.Value) {
	obj.get("metadata", "name").is(dnsLabel)
	spec := obj.get("spec")
	spec.get("podManagementPolicy").oneOf("OrderedReady", "Parallel")
	spec.get("updateStrategy", "type").oneOf("RollingUpdate", "OnDelete")
	volumes := map[string]bool{}
	for claim := range spec.get("volumeClaimTemplates").each() {
		volumes[claim.Dig("metadata", "name").Str()] = true
		if !old.Exists() {
			checkClaimSpec(claim.get("spec"))
		}
	}
	checkReplicated(spec, volumes)
}

func checkJob(obj field, _ document.Value) {
	const longestName = 63 // it becomes the value of a label
	if name := obj.get("metadata", "name"); len(name.Str()) > longestName && !obj.Dig("spec", "manualSelector").IsTrue() {
		name.fail("must be at most %d characters long", longestName)
	}
	checkJobSpec(obj.get("spec"))
}

func checkJobSpec(spec field) {
	for _, name := range []string{"backoffLimit", "completions", "parallelism"} {
		spec.get(name).notNegative()
	}
	checkTemplate(spec.get("template"), map[string]bool{})
	spec.get("template", "spec", "restartPolicy").required().oneOf("OnFailure", "Never")
}

func checkCronJob(obj field, old document.Value) {
	const longestName = 52 // each Job's name adds to it
	if name := obj.get("metadata", "name"); len(name.Str()) > longestName {
		name.fail("must be at most %d characters long", longestName)
	}
	spec := obj.get("spec")
	spec.get("concurrencyPolicy").oneOf("Allow", "Forbid", "Replace")
	checkJobSpec(spec.get("jobTemplate", "spec"))

	schedule := spec.get("schedule").required()
	switch text := schedule.Str(); {
	case strings.Contains(text, "TZ") && !strings.Contains(old.Dig("spec", "schedule").Str(), "TZ"):
		schedule.fail("may not name a time zone; that goes in spec.timeZone")
	case text != "" && text[0] != '@' && !strings.Contains(text, "TZ") && !isCronLine(text):
		schedule.fail("must be five fields: minute, hour, day of the month, month, and day of the week from 0 to 6")
	}
}

var cronNumber = regexp.MustCompile(`(?:^|[,-])(\d+)`)

// isCronLine checks the count of the fields and the range of their numbers, and lets names and steps pass.
func isCronLine(text string) bool {
	const longest = 1000
	highest := []int{59, 23, 31, 12, 6}
	if len(text) > longest {
		return true
	}
	fields := strings.Fields(text)
	if len(fields) != len(highest) {
		return false
	}
	for i, each := range fields {
		for _, match := range cronNumber.FindAllStringSubmatch(each, -1) {
			if number, _ := strconv.Atoi(match[1]); number > highest[i] {
				return false
			}
		}
	}
	return true
}
