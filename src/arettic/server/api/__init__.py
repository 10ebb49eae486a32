"""What the API offers. REST, MCP and the OpenAPI document are all made from these operations."""
