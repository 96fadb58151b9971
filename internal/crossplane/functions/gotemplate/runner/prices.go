package runner

import (
	"reflect"
	"strings"
	"time"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

// cost is about the most that one call takes.
type cost struct {
	bytes       int // in its result
	scratch     int // bytes that it holds until it returns
	nanoseconds int
}

// price works out the cost of a call from its arguments. A function that looks inside a dict or a list, if only to
// print it in an error, must have a price that calls measure.
type price func(r *run, args arguments) (cost, error)

// shallow is the price of a function that makes nothing large, and looks at most at the strings that it is given.
func shallow(_ *run, args arguments) (cost, error) {
	var c cost
	for _, arg := range args {
		if text, ok := arg.(string); ok {
			c.nanoseconds += len(text)
		}
	}
	return c, nil
}

// copying is the price of a function that copies the top level of its arguments.
func copying(r *run, args arguments) (cost, error) {
	c, err := shallow(r, args)
	c.bytes = (len(args) + 1) * bytesPerEntry
	for _, arg := range args {
		switch value := reflect.ValueOf(arg); value.Kind() {
		case reflect.Slice:
			c.bytes += value.Len() * bytesPerItem
		case reflect.Map:
			c.bytes += value.Len() * bytesPerEntry
		}
	}
	return c, err
}

// measured makes a price of a formula over the extent of all arguments.
func measured(formula func(e extent, args arguments) cost) price {
	return func(r *run, args arguments) (cost, error) {
		e, err := r.measure(args...)
		if err != nil {
			return cost{}, err
		}
		c := formula(e, args)
		c.nanoseconds += e.printed()
		return c, nil
	}
}

// growing is the price of a function that makes at most so many bytes of each byte and each item.
func growing(perByte, perItem int) price {
	return measured(func(e extent, _ arguments) cost { return cost{bytes: e.bytes*perByte + e.items*perItem} })
}

// taking is the price of a function that is slow however small its arguments are.
func taking(duration time.Duration) price {
	return measured(func(e extent, _ arguments) cost {
		const pemBytes = 8 << 10
		return cost{bytes: 2*e.printed() + pemBytes, nanoseconds: int(duration)}
	})
}

const (
	longestEscape      = len(`\u003c`)
	bytesPerQuotedByte = 16
	longestItem        = len("map[string]interface {}{}, ")
)

var (
	sameSize = growing(1, printedBytesPerItem)
	recoded  = growing(3, printedBytesPerItem) // a byte that is not UTF-8 becomes U+FFFD
	escaped  = growing(longestEscape, longestItem)
	parsed   = growing(bytesPerEntry/len(`{},`), bytesPerItem)
	cloned   = growing(0, 4*bytesPerEntry)

	// indented is the price of printing with a level of indentation for each level of nesting.
	indented = measured(func(e extent, _ arguments) cost {
		const (
			indentWidth  = 4
			eventPerItem = 512
		)
		indentation := limit.Product(e.items+e.lines, e.depth, indentWidth)
		return cost{bytes: e.bytes*longestEscape + e.items*longestItem + indentation, scratch: e.items * eventPerItem}
	})

	// pairwise is the price of comparing each item of the first argument with everything.
	pairwise = measured(func(e extent, args arguments) cost {
		count := lengthOf(args[0])
		return cost{bytes: count * bytesPerItem, nanoseconds: limit.Product(count, e.printed())}
	})

	joining = measured(func(e extent, args arguments) cost {
		return cost{bytes: e.printed() + limit.Product(lengthOf(args[1]), len(args.text(0)))}
	})

	// converting is the price of making a number. If the argument is not one, the library builds an error that
	// quotes it, and then throws the error away.
	converting = measured(func(e extent, _ arguments) cost { return cost{scratch: e.printed() * bytesPerQuotedByte} })

	// decimal is the price of exact arithmetic, in which a product has as many digits as its factors together.
	decimal = measured(func(e extent, args arguments) cost {
		const perPair = 10_000
		return cost{scratch: e.printed() * bytesPerQuotedByte, nanoseconds: limit.Product(len(args), len(args), perPair)}
	})

	// versions is the price of a constraint, which is rewritten once for each range in it.
	versions = measured(func(e extent, _ arguments) cost {
		const perByte = 1000
		return cost{bytes: e.printed() * 4, scratch: e.bytes * perByte, nanoseconds: limit.Product(e.bytes, e.bytes+perByte)}
	})
)

func lengthOf(list any) int {
	if value := reflect.ValueOf(list); value.Kind() == reflect.Slice {
		return value.Len()
	}
	return 0
}

// finding is the price of has, which compares its needle with each item.
func finding(r *run, args arguments) (cost, error) {
	needle, err := r.measure(args[0])
	if err != nil {
		return cost{}, err
	}
	_, err = r.measure(args[1])
	return cost{nanoseconds: limit.Product(lengthOf(args[1]), needle.printed())}, err
}

// slicing is the price of slice, which converts its positions as int does.
func slicing(r *run, args arguments) (cost, error) { return converting(r, args[1:]) }

// searching is the price of looking for the first argument in the last. At worst they are compared at each
// position, many bytes at a time.
func searching(_ *run, args arguments) (cost, error) {
	const bytesAtATime = 16
	text := args.text(len(args) - 1)
	return cost{nanoseconds: limit.Product(len(text), len(args.text(0))/bytesAtATime+1)}, nil
}

// searchingAnd adds a result, which is priced by the number of matches, to the price of a search.
func searchingAnd(bytes func(matches int, args arguments) int) price {
	return func(r *run, args arguments) (cost, error) {
		c, _ := searching(r, args)
		if err := r.charge("search of a string", c); err != nil {
			return cost{}, err
		}
		c.bytes = bytes(strings.Count(args.text(len(args)-1), args.text(0)), args)
		return c, nil
	}
}

var (
	replacing = searchingAnd(func(matches int, args arguments) int {
		return len(args.text(2)) + limit.Product(matches, len(args.text(1)))
	})
	splitting = searchingAnd(func(matches int, _ arguments) int { return (matches + 1) * bytesPerEntry })
)

func repeating(_ *run, args arguments) (cost, error) {
	return cost{bytes: limit.Product(args.number(0), len(args.text(1)))}, nil
}

func indenting(_ *run, args arguments) (cost, error) {
	text := args.text(1)
	return cost{bytes: 1 + len(text) + limit.Product(args.number(0), strings.Count(text, "\n")+1)}, nil
}

// wrapping is the price of wrapWith, which puts its separator at most after each byte.
func wrapping(_ *run, args arguments) (cost, error) {
	text := args.text(2)
	breaks := 2*len(text)/max(args.number(0), 1) + 1
	return cost{bytes: len(text) + limit.Product(breaks, max(len(args.text(1)), 1))}, nil
}

// drawing is the price of as many random characters or bytes as the argument says.
func drawing(_ *run, args arguments) (cost, error) {
	const perCharacter = 20
	return cost{bytes: limit.Product(args.number(0), 3), nanoseconds: limit.Product(args.number(0), perCharacter)}, nil
}
