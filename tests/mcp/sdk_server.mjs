// A server of the revision 2026-07-28, on the 2.x SDK.
import { McpServer, fromJsonSchema } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

const numbers = (...names) => fromJsonSchema({
  type: 'object',
  properties: Object.fromEntries(names.map((name) => [name, { type: 'number' }])),
  required: names,
});

serveStdio(() => {
  const server = new McpServer({ name: 'sum', version: '1.0.0' });
  server.registerTool(
    'get-sum',
    { inputSchema: numbers('a', 'b'), outputSchema: numbers('sum'), annotations: { readOnlyHint: true } },
    ({ a, b }) => ({
      content: [{ type: 'text', text: `The sum of ${a} and ${b} is ${a + b}.` }],
      structuredContent: { sum: a + b },
    }),
  );
  return server;
});
