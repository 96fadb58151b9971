package handlers

import (
	"context"
	"net"
	"net/http"
)

// net/http sends a reply through a buffer of 4 KiB, so one that is a little larger takes two system calls, and
// wakes the client twice. Most replies with a trace are a little larger, and the second call would be a tenth
// of their cost. A gatheringConn turns the two into one.
const (
	replyBuffer     = 4 << 10
	roomForHeader   = 512
	largestGathered = 32 << 10
)

type gatheringListener struct{ net.Listener }

func (l gatheringListener) Accept() (net.Conn, error) {
	connection, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &gatheringConn{Conn: connection}, nil
}

type gatheringConn struct {
	net.Conn
	held *[]byte // nil unless a reply is being gathered
}

// CloseWrite lets net/http end a connection gently, so that the client still reads the last reply.
func (c *gatheringConn) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}

func (c *gatheringConn) Write(data []byte) (int, error) {
	if c.held == nil {
		return c.Conn.Write(data)
	}
	*c.held = append(*c.held, data...)
	return len(data), nil
}

type connectionKey struct{}

// GatherWrites makes a server send each small reply in one write. It returns the listener to serve on.
// It is for plain HTTP/1, where only a request's own goroutine writes to its connection.
func GatherWrites(server *http.Server, listener net.Listener) net.Listener {
	server.ConnContext = func(ctx context.Context, connection net.Conn) context.Context {
		return context.WithValue(ctx, connectionKey{}, connection)
	}
	return gatheringListener{listener}
}

// writeAtOnce writes a reply's body, or a piece of it.
func (x *exchange) writeAtOnce(body []byte) error {
	connection, gathers := x.request.Context().Value(connectionKey{}).(*gatheringConn)
	if !gathers || len(body) < replyBuffer-roomForHeader || len(body) > largestGathered {
		_, err := x.Write(body)
		return err
	}
	held := buffers.Get().(*[]byte)
	defer buffers.Put(held)
	*held = (*held)[:0]
	connection.held = held
	_, _ = x.Write(body)
	_ = http.NewResponseController(x).Flush()
	connection.held = nil
	_, err := connection.Write(*held)
	if err != nil {
		_ = connection.Close() // net/http has not seen the failure, and must not send another reply after half of this one
	}
	return err
}
