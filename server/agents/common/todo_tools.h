#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "session/event.h"

/// The tools that agents keep their to-do lists with. docs/log-formats.md#to-do-lists says what is known of
/// them.
namespace wi {

TodoStatus todo_status_named(std::string_view name);

/// Empty for a call of any other tool, or with arguments that make no sense.
std::optional<event::TodosChanged> todo_change_in(const event::ToolCalled& called);

/// The id that a tool's result gives a new to-do, if it does.
std::string todo_id_in(std::string_view result);

}  // namespace wi
