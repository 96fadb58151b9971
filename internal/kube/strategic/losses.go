package strategic

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube"
)

// A patch that loses something in thousands of places is explained by the first few.
const mostLosses = 20

// noteLoss records that a part of the patch does something that its author will hardly have meant.
func (m *merger) noteLoss(path document.Path, format string, args ...any) {
	if len(m.losses) < mostLosses {
		message := fmt.Sprintf("%.300s of the patch %s", cmp.Or(path.String(), "the top"), fmt.Sprintf(format, args...))
		m.losses = append(m.losses, kube.Loss{Path: slices.Clone(path), Message: message})
	}
}

// noteLeftDirectives looks through a part of the patch that goes into the result as it is.
func (m *merger) noteLeftDirectives(path document.Path, v document.Value) {
	for i, item := range v.Items() {
		if item.IsContainer() {
			m.noteLeftDirectives(append(path, document.Index(i)), item)
		}
	}
	for key, member := range v.Members() {
		if key == patchDirective || key == retainDirective || key != PatchedField(key) {
			m.noteLoss(path, "is taken whole and not merged, so its %.80s is not followed, and stays in the result", key)
		} else if member.IsContainer() {
			m.noteLeftDirectives(append(path, document.Key(key)), member)
		}
	}
}

// noteRegrouping looks for items of the target that share a key and stand apart. Any merge brings them together,
// and in env that changes what $(NAME) refers to.
func (l *list) noteRegrouping(items []item, first positions) {
	if len(first) == len(items) {
		return
	}
	for i := 1; i < len(items); i++ {
		if at := first[items[i].id]; at < i && items[i-1].id != items[i].id {
			l.noteLoss(l.path, "reorders the target's list, since items in it share their %s and are moved together",
				cmp.Or(l.mergeKey, "value"))
			return
		}
	}
}

// noteCollision looks at an item of the patch that is about to merge into another. earlier is the item of the patch
// that last did so, or Absent.
func (l *list) noteCollision(path document.Path, into, earlier, patch document.Value) {
	if l.isPortList() && meansAnotherProtocol(into, earlier, patch) {
		l.noteLoss(path, "overwrites the same port under another protocol, since ports merge by %s alone; use ServerSideApply", l.mergeKey)
		return
	}
	for key, value := range patch.Members() {
		if was := earlier.Get(key); was.Exists() && !was.IsContainer() && !document.Equal(was, value) {
			l.noteLoss(path, "has the same %s as an earlier item, and overwrites its %.80s", l.mergeKey, key)
			return
		}
	}
}

func meansAnotherProtocol(into, earlier, patch document.Value) bool {
	if earlier.Exists() {
		return protocolOf(patch) != protocolOf(earlier)
	}
	// A patch that gives the port's own name means to change its protocol.
	isSamePort := patch.Get("name").IsSet() && document.Equal(patch.Get("name"), into.Get("name"))
	return patch.Get("protocol").IsSet() && protocolOf(patch) != protocolOf(into) && !isSamePort
}

func (l *list) isPortList() bool { return l.mergeKey == "port" || l.mergeKey == "containerPort" }

func protocolOf(port document.Value) string { return cmp.Or(port.Get("protocol").Str(), "TCP") }
