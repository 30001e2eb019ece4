#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

/// Tells prompts that ask for something from those that only react to the agent.
namespace wi {

/// A hand-off starts with one of these lines. Logs hold them, so they must never change.
constexpr std::string_view kHandOffStartInEnglish =
    "Continue the work of an earlier session, from these notes.";
constexpr std::string_view kHandOffStartInChinese = "请根据以下笔记，继续上一个会话的工作。";

/// Returns where a hand-off starts in `text`, or `npos`.
std::size_t find_hand_off(std::string_view text);

enum class PromptKind : std::uint8_t {
  Request,
  Assent,  ///< It says no more than "yes" or "ok, continue".
  Choice,  ///< It picks from what the agent offered, as "2", "the first one" and "no" do.
  Thanks,
  HandOff,
};

PromptKind kind_of_prompt(std::string_view prompt);

/// Returns the question or proposal that ends a reply, with the list that belongs to it. It is "" for a reply
/// that is too short to propose anything, such as "Done."
std::string_view proposal_in(std::string_view reply);

bool has_question(std::string_view text);

}  // namespace wi
