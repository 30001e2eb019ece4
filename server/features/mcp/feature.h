#pragma once

#include "features/feature.h"

/// Lets an agent ask about sessions itself, through read-only tools of the Model Context Protocol. Start at
/// commands.cpp, which passes each line of standard input to `Protocol`.
///
///   protocol      JSON-RPC messages, and the description of a tool.
///   caller        Which session is asking, and which sessions it may see.
///   tool_output   The tools, and the texts that they answer with.
///   paging        Redacts an answer, and cuts it into pages that fit a budget of tokens.
namespace wi::mcp {

std::vector<Command> commands();

inline constexpr Feature kFeature{.commands = commands};

}  // namespace wi::mcp
