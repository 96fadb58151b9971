package spelling

import "strings"

// In a shorter word one letter is too much of the meaning: id and ip, min and max, src and srv.
const shortestWordWithTypo = 4

// LooksAlike reports whether one name is very likely a typo for the other. It is stricter than Closest,
// because it is asked about names that may well be right. It takes time linear in the names' length.
func LooksAlike(a, b string) bool {
	if a == b {
		return false
	}
	if len(a) < len(b) {
		a, b = b, a
	}
	return sameLetters(a, b) || len(a)-len(b) <= 1 && oneTypoApart(a, b)
}

// sameLetters compares names without regard to case or separators: vpcId, vpcID, vpc_id.
func sameLetters(a, b string) bool {
	for {
		a, b = skipSeparators(a), skipSeparators(b)
		if a == "" || b == "" {
			return a == b
		}
		if lower(a[0]) != lower(b[0]) {
			return false
		}
		if isDigit(a[0]) && startsWithDigit(a[1:]) != startsWithDigit(b[1:]) {
			return false // v1-12 is not v11-2
		}
		a, b = a[1:], b[1:]
	}
}

// oneTypoApart reports whether b is a with one letter dropped, changed, or swapped with its neighbour.
func oneTypoApart(a, b string) bool {
	at := 0
	for at < len(b) && lower(a[at]) == lower(b[at]) {
		at++
	}
	if at == len(a) || !isLetter(a[at]) {
		return false
	}
	word := wordLength(a, at)
	if len(a) > len(b) {
		plural := at == len(b) && a[at] == 's' && word > 2
		return strings.EqualFold(a[at+1:], b[at:]) && (plural || word >= shortestWordWithTypo)
	}
	if !isLetter(b[at]) {
		return false
	}
	if strings.EqualFold(a[at+1:], b[at+1:]) {
		return min(word, wordLength(b, at)) >= shortestWordWithTypo
	}
	swapped := lower(a[at]) == lower(b[at+1]) && lower(a[at+1]) == lower(b[at])
	return swapped && len(a) > 2 && strings.EqualFold(a[at+2:], b[at+2:])
}

// wordLength measures the word of a camelCase or separated name that holds the letter at index at.
func wordLength(name string, at int) int {
	start, end := at, at+1
	for start > 0 && !isUpper(name[start]) && isLetter(name[start-1]) {
		start--
	}
	for end < len(name) && isLetter(name[end]) && !isUpper(name[end]) {
		end++
	}
	return end - start
}

func skipSeparators(s string) string {
	for s != "" && (s[0] == '-' || s[0] == '_' || s[0] == ' ') {
		s = s[1:]
	}
	return s
}

func startsWithDigit(s string) bool { return s != "" && isDigit(s[0]) }
func isDigit(c byte) bool           { return '0' <= c && c <= '9' }
func isUpper(c byte) bool           { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool          { return 'a' <= lower(c) && lower(c) <= 'z' }

func lower(c byte) byte {
	if isUpper(c) {
		return c + 'a' - 'A'
	}
	return c
}
