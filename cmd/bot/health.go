package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"
)

// healthAddress puts a bare port on loopback.
func healthAddress(setting string) string {
	host, port, err := net.SplitHostPort(setting)
	if err != nil {
		port = setting
	}
	return net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port)
}

func serveHealth(ctx context.Context, setting string, healthy func() bool) error {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if !healthy() {
			http.Error(w, "not connected to Discord", http.StatusServiceUnavailable)
			return
		}
		_, _ = io.WriteString(w, "ok\n") // whoever asked has gone
	})
	server := &http.Server{
		Addr: healthAddress(setting), Handler: mux,
		ReadHeaderTimeout: 5 * time.Second, IdleTimeout: time.Minute,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })() // ListenAndServe reports what matters
	if err := server.ListenAndServe(); !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("the health endpoint: %w", err)
	}
	return nil
}
