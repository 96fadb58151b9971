package functionserver

import (
	"net"
	"slices"
	"sync/atomic"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
	grpcpeer "google.golang.org/grpc/peer"

	"github.com/patchbay-dev/patchbay/internal/daemon/inflight"
)

// gRPC queues a reply without waiting, and keeps it for as long as the caller does not read. It tells that it is
// done with a buffer only by giving it back to its pool. So a reply is its own pool, and holds the call's
// reservation until its last piece has come back.
type reply struct {
	mem.NopBufferPool
	message     []byte
	reservation *inflight.Reservation
	caller      connection
	piecesLeft  atomic.Int32
}

// gRPC does not give back a buffer that has less capacity.
const leastPooledBytes = 1<<10 + 1

// send takes the reservation over.
func (c *call) send(message []byte, reservation *inflight.Reservation) error {
	ctx := c.stream.Context()
	from, _ := grpcpeer.FromContext(ctx)
	r := &reply{message: message, reservation: reservation, caller: from.AuthInfo.(connection)}
	reservation.BeginPeerWait(r.caller)
	_ = grpc.SetSendCompressor(ctx, encoding.Identity) // or gRPC would queue a copy
	return c.stream.SendMsg(r)
}

func (r *reply) pieces() mem.BufferSlice {
	var pieces mem.BufferSlice
	for rest := r.message; len(rest) > 0 || pieces == nil; {
		piece := rest[:min(len(rest), inflight.ProgressBytes)]
		rest = rest[len(piece):]
		piece = slices.Grow(piece, max(leastPooledBytes-len(piece), 0))
		pieces = append(pieces, mem.NewBuffer(&piece, r))
	}
	r.piecesLeft.Store(int32(len(pieces)))
	return pieces
}

// Put is called when a piece has been sent, or given up.
func (r *reply) Put(*[]byte) {
	if r.piecesLeft.Add(-1) > 0 {
		r.reservation.BeginPeerWait(r.caller)
		return
	}
	r.reservation.Release()
}

// replyCodec sends a reply in its own pieces, and leaves all else to protobuf.
type replyCodec struct{ encoding.CodecV2 }

func (c replyCodec) Marshal(message any) (mem.BufferSlice, error) {
	if r, isReply := message.(*reply); isReply {
		return r.pieces(), nil
	}
	return c.CodecV2.Marshal(message)
}

// connection is the caller as an inflight.Peer while it reads. Only closing it makes gRPC drop what it has queued.
type connection struct {
	credentials.AuthInfo
	socket net.Conn
}

func (c connection) Interrupt() { _ = c.socket.Close() }

// withConnection lets a call find its connection.
type withConnection struct {
	credentials.TransportCredentials
}

func (w withConnection) ServerHandshake(socket net.Conn) (net.Conn, credentials.AuthInfo, error) {
	secured, info, err := w.TransportCredentials.ServerHandshake(socket)
	return secured, connection{AuthInfo: info, socket: socket}, err
}
