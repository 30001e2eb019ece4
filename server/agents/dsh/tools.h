#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "session/event.h"

/// These functions know DSH's own tools. DSH flags only an error of the tool itself, so a command that was
/// killed, a patch that stopped halfway and a person's answer are all recognised by the result's text.
namespace wi::dsh {

enum class ToolKind : std::uint8_t { Other, Shell, Patch, Question, PlanReview };

/// Holds what is needed of a call to understand its result.
struct OpenCall {
  std::string id;
  ToolKind kind = ToolKind::Other;
  std::string patch_headers;  ///< The lines of a patch that name its files.

  void fields(auto visit) {
    visit(id);
    visit(kind);
    visit(patch_headers);
  }
};

/// Returns the patch in the arguments of `apply_patch`.
std::string patch_in(std::string_view arguments);
/// DSH applies a patch's operations in order, and keeps those that it completed before one failed. Returns
/// their number, or the greatest number there is if none failed.
std::size_t completed_operations(const event::ToolReturned& returned);

/// Fills in the subject and the file access, from the tool's name and arguments.
OpenCall interpret_call(event::ToolCalled& called);

/// What a result tells, beyond the fields of its own event.
struct ResultFacts {
  std::string answer;  ///< The words of a person, or an empty string.
  std::vector<event::FileTouched> patched_files;
};

/// Fills in the failure, the exit code and whether a file was created, from the result's text.
ResultFacts interpret_result(const OpenCall& call, event::ToolReturned& returned);

/// Returns the options that a person chose and the words that they typed, each on a line, from the JSON with
/// which DSH reports the answers to `ask_user_question`.
std::string answers_in(std::string_view json);

}  // namespace wi::dsh
