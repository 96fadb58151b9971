package workspace

import (
	"errors"
	"iter"
	"path/filepath"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/document/unified"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

const (
	// A piece is large enough that a usual file is one, and small enough that its nodes stay in a processor's cache.
	pieceBytes = 128 << 10
	// A List is one piece, and may be this many times as large as a document.
	documentsPerList = 16
	mostPieceBytes   = 1 << 30
)

// Piece is some whole documents of a file, or the failure to read them.
type Piece struct {
	stream.Piece
	Path string
	Err  error
}

// Pieces reads files a piece at a time, so that the limits on a document need not bound a stream.
func (r *Reader) Pieces(names []string) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for _, name := range names {
			if !r.yieldPieces(name, yield) {
				return
			}
		}
	}
}

func (r *Reader) yieldPieces(name string, yield func(Piece) bool) bool {
	from, err := r.open(name)
	if err != nil {
		return yield(Piece{Piece: stream.Piece{IsLast: true}, Path: name, Err: err})
	}
	defer from.Close()
	body := int(r.Limits.BodyBytes)
	for piece, err := range stream.Pieces(from, min(pieceBytes, body/2+1), min(documentsPerList*body, mostPieceBytes)) {
		if errors.Is(err, stream.ErrNoEnd) {
			err = &FileError{Name: DisplayName(name), Cause: limit.Exceeded("max-body-bytes",
				"a document or List is more than %d times as large as the limit of %s", documentsPerList, r.Limits.BodyBytes)}
		} else if err != nil {
			err = Unreadable(DisplayName(name), err)
		}
		piece.IsLast = piece.IsLast || err != nil
		if !yield(Piece{Piece: piece, Path: name, Err: err}) {
			return false
		}
	}
	return true
}

// File returns the piece as a file whose places have the lines of the whole.
func (p Piece) File() *File {
	f := NewFile(DisplayName(p.Path), p.Text)
	f.linesBefore = p.LinesBefore
	return f
}

// Broken returns the failure to read the piece's documents, at its line of the whole file.
func (p Piece) Broken(err error) error {
	return &FileError{Name: DisplayName(p.Path), Cause: document.MoveDown(err, p.LinesBefore)}
}

// FileEdit is what some steps make of a whole file, put together from its pieces.
type FileEdit struct {
	file                 *File
	saved, before, after []string
	length               int // of before
	splices              []edit.Splice
}

// Add takes the next piece.
func (f *FileEdit) Add(e Edited) {
	f.file = e.File
	f.saved = append(f.saved, e.File.Text)
	f.before = append(f.before, e.Before.Text)
	f.after = append(f.after, e.After.Saved())
	for _, splice := range e.After.Splices {
		splice.Offset += f.length
		f.splices = append(f.splices, splice)
	}
	f.length += len(e.Before.Text)
}

// Diff returns the change as git apply takes it in the working folder. Git patches no link, so the diff names the
// file behind one.
func (f *FileEdit) Diff() string {
	path := strings.TrimPrefix(filepath.ToSlash(files.RealPath(f.file.Name)), "/")
	return unified.Diff(path, strings.Join(f.before, ""), f.splices)
}

// Replacement returns the file's new content, in its own encoding.
func (f *FileEdit) Replacement() files.Replacement {
	return files.Replacement{Name: f.file.Path, Old: strings.Join(f.saved, ""), Text: strings.Join(f.after, "")}
}
