#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Codex puts much besides the person's words into messages with the role "user". These functions tell the
/// two apart.
namespace wi::codex {

/// Returns what injected `message`, or nothing if a person may have typed it.
std::optional<std::string> injector_of(std::string_view message);

/// Removes what the IDE or the app put before the typed words in `prompt`, and returns it.
std::string take_ide_context(std::string& prompt);

/// Returns the working folder that an injected message names, or an empty string.
std::string_view folder_in(std::string_view injected);

/// Returns the objective in an injected message that tells the model to go on with a goal, or an empty
/// string.
std::string_view objective_in(std::string_view injected);

}  // namespace wi::codex
