package cli

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/project"
)

// printAnswers says, for each field that --why asks about, what wrote it and what that read.
func (r *rendering) printAnswers(done *project.Rendering, subject string) error {
	e := explainer{printer: r.stdout, origins: done.Origins, roles: renderRoles, withValues: true}
	if subject != "" {
		e.line(bold.of("== " + subject))
	}
	for _, question := range r.questions {
		answers, err := done.Why(question, r.files)
		if err != nil {
			return err
		}
		for _, answer := range answers {
			e.answer(answer)
		}
	}
	return nil
}

func (e explainer) answer(answer project.Answer) {
	if !answer.Value.Exists() {
		e.line(bold.of(answer.Field), plain.of(" is not set"+answer.Remark))
	} else {
		e.line(bold.of(answer.Field), plain.of(" is "), e.value(answer.Value), plain.of(answer.Remark))
	}
	if answer.Place.File != "" {
		label := "  from "
		if answer.IsCondition {
			label = "  left out by "
		}
		e.line(faint.of(label), plain.of(answer.Place.String()), faint.of(strings.TrimRight("  "+cutShort(answer.Text), " ")))
	}
	for _, read := range answer.Reads {
		field := strings.TrimSpace(e.roles[read.Document] + " " + e.field(read.Document, read.Path))
		e.line(faint.of("  read "), plain.of(field+": "), e.valueRead(read))
	}
	for _, entry := range answer.Attempts {
		place := e.origins.Locate(entry.Step.Pointer)
		e.line(statusStyles[entry.Status].of("  "+string(entry.Status)+" "), plain.of(place.String()+": "+entry.Message))
	}
}
