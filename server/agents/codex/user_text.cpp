#include "agents/codex/user_text.h"

#include "base/text/text.h"

namespace wi::codex {
namespace {

std::string_view first_text_between(std::string_view text, std::string_view before, std::string_view after) {
  const std::size_t start = text.find(before);
  if (start == std::string_view::npos) return "";
  text.remove_prefix(start + before.size());
  return trim(text.substr(0, text.find(after)));
}

}  // namespace

std::optional<std::string> injector_of(std::string_view message) {
  const std::string_view text = trim(message);
  if (text.starts_with("# AGENTS.md")) return "AGENTS.md";
  if (!text.starts_with('<') || !text.ends_with('>')) return std::nullopt;
  const std::string tag(text.substr(1, text.find_first_of(" >") - 1));
  const bool is_codex_tag = tag.find('_') != std::string::npos || tag == "skill";
  return is_codex_tag ? std::optional(tag) : std::nullopt;
}

std::string take_ide_context(std::string& prompt) {
  // A selection can hold the marker too, so the last one counts.
  std::string_view marker = "## My request for Codex:";
  // This shorter marker could be someone's own heading, so the wrapper's first heading must be there as well.
  const bool has_wrapper =
      trim(prompt).starts_with("# Context from my IDE") || trim(prompt).starts_with("# Files mentioned");
  if (has_wrapper && prompt.find(marker) == std::string::npos) marker = "## My request:";
  const std::size_t start = prompt.rfind(marker);
  if (start == std::string::npos) return "";
  std::string context(trim(std::string_view(prompt).substr(0, start)));
  prompt = std::string(trim(std::string_view(prompt).substr(start + marker.size())));
  return context;
}

std::string_view folder_in(std::string_view injected) {
  if (!trim(injected).starts_with("<environment_context>")) return "";
  const std::string_view tagged = first_text_between(injected, "<cwd>", "</cwd>");
  return tagged.empty() ? first_text_between(injected, "Current working directory:", "\n") : tagged;
}

std::string_view objective_in(std::string_view injected) {
  const bool is_about_goal = trim(injected).starts_with(R"(<codex_internal_context source="goal")") ||
                             trim(injected).starts_with("<goal_context>");
  return is_about_goal ? first_text_between(injected, "<objective>", "</objective>") : "";
}

}  // namespace wi::codex
