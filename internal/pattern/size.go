package pattern

// Bytes is about how much memory the compiled pattern keeps.
func (p *Pattern) Bytes() int { return p.instructions * bytesPerInstruction }
