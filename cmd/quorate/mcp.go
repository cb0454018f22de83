package main

import (
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/mcpserver"
)

func (c *cli) mcpCommand() *cobra.Command {
	var allowDecisions bool
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve Quorate to a model over the Model Context Protocol",
		Long: `Serve the Model Context Protocol on standard input and output, as the member
whose token is in QUORATE_TOKEN.

Any member can list workflows and start and inspect runs. An agent can also claim,
report, ask, complete and decide. With a person's token the model cannot decide,
answer, signal or submit in their name, unless --allow-decisions is given.`,
		Example: `  # In an MCP client's settings:
  {"mcpServers": {"quorate": {"command": "quorate", "args": ["mcp"], "env": {"QUORATE_TOKEN": "..."}}}}`,
		Args: asInUse,
		RunE: func(cmd *cobra.Command, _ []string) error {
			c.started = true
			ctx := cmd.Context()
			server, err := mcpserver.New(ctx, mcpserver.Options{Connect: c.connectForMCP, Version: buildVersion(), AllowDecisions: allowDecisions})
			if err != nil {
				return err
			}
			if err := server.Run(ctx, &mcp.StdioTransport{}); ctx.Err() == nil {
				return err
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&allowDecisions, "allow-decisions", false, "let the model decide, answer, signal and submit in a person's name")
	return cmd
}

// connectForMCP tells a local server that has yet to start from a set-up that is wrong.
func (c *cli) connectForMCP() (*client.Client, error) {
	switch err := c.connect(); {
	case err == nil:
		return c.api, nil
	case c.server.url == "":
		return nil, fmt.Errorf("%w: %w", mcpserver.ErrNoServer, err)
	default:
		return nil, usageError{err}
	}
}
