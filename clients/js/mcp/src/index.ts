export {
  createStdioProxy,
  type McpTransport,
  type StdioProxy,
  type StdioProxyOptions,
} from "./proxy.js";
