package project

import (
	"regexp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

var (
	namesResource = regexp.MustCompile(`(?:composition-resource-name["']?:|setResourceNameAnnotation)(.*)`)
	nameWord      = regexp.MustCompile(`[\w.-]+`)
)

// whyNotMade finds the condition that kept a template from the line which names a resource.
func (r *Rendering) whyNotMade(question Question, reader *workspace.Reader) (Answer, bool) {
	name := question.resource[strings.LastIndexByte(question.resource, '/')+1:]
	var texts Memo[[2]string, []string]
	for _, entry := range r.Trace().Entries {
		for i, arm := range entry.Branches {
			otherArm := entry.Branches[i^1]
			if arm.Taken > 0 || otherArm.Taken == 0 || arm.First == 0 {
				continue
			}
			lines := texts.Get([2]string{arm.Pointer, arm.File}, func() []string { return r.templateLines(arm, reader) })
			if arm.Last > len(lines) || !slices.ContainsFunc(lines[arm.First-1:arm.Last], func(line string) bool { return mayName(line, name) }) {
				continue
			}
			answer := Answer{Field: question.resource + ":" + question.path.String(), Remark: ", since the resource is not rendered", IsCondition: true}
			answer.Text = strings.TrimSpace(lines[arm.Line-1])
			answer.Place = workspace.Place{File: arm.File, Line: arm.Line}
			if arm.File == "" {
				answer.Place = r.Origins.LocateLine(arm.Pointer, arm.Line)
			}
			return answer, true
		}
	}
	return Answer{}, false
}

func (r *Rendering) templateLines(arm trace.Branch, reader *workspace.Reader) []string {
	if arm.File == "" {
		return strings.Split(r.Origins.Find(arm.Pointer).Str(), "\n")
	}
	f, err := reader.Open(arm.File)
	if err != nil {
		return nil
	}
	return f.Lines()
}

// mayName reports whether a line gives a resource a name, or one that starts or ends so and is put together.
func mayName(line, name string) bool {
	match := namesResource.FindStringSubmatch(line)
	return match != nil && slices.ContainsFunc(nameWord.FindAllString(match[1], -1), func(word string) bool {
		isStart := strings.HasSuffix(word, "-") && strings.HasPrefix(name, word)
		isEnd := strings.HasPrefix(word, "-") && strings.HasSuffix(name, word)
		return word == name || len(word) > 1 && (isStart || isEnd)
	})
}
