package functionserver

import (
	"context"

	"google.golang.org/grpc/tap"

	"github.com/patchbay-dev/patchbay/internal/crossplane/protocol"
	"github.com/patchbay-dev/patchbay/internal/daemon/inflight"
)

// peer is the caller as an inflight.Peer while it sends. It holds the function that cancels the context of the call.
type peer context.CancelFunc

func (cancel peer) Interrupt() { cancel() }

type peerKey struct{}

// addPeer runs before gRPC sets a call's stream up. Only a context that is made this early can interrupt RecvMsg.
func addPeer(ctx context.Context, _ *tap.Info) (context.Context, error) {
	ctx, cancel := context.WithCancel(ctx) // it also ends with the stream
	return context.WithValue(ctx, peerKey{}, peer(cancel)), nil
}

// receive reads the call's message. gRPC does not tell how much has arrived, so a peer is stalled once the whole
// message is late.
func (c *call) receive(reservation *inflight.Reservation) ([]byte, error) {
	var envelope protocol.Envelope
	reservation.BeginPeerWait(c.stream.Context().Value(peerKey{}).(peer))
	err := c.stream.RecvMsg(&envelope)
	if dropped := reservation.EndPeerWait(); dropped != nil {
		return nil, c.refuse(dropped)
	}
	if err != nil {
		return nil, err
	}
	return protocol.Unwrap(&envelope), nil
}
