#include "features/checkpoints/conversation.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "base/text/text.h"
#include "features/checkpoints/failures.h"
#include "features/checkpoints/hand_off_format.h"
#include "history/replay/full_entries.h"

namespace wi::checkpoints {
namespace {

constexpr Term kInAnswerTo{"", "(In answer to the agent's:)", "（这是在回答智能体的以下内容：）"};
constexpr Term kRefusing{"", "(Said when refusing this call:)", "（这是在拒绝以下调用时说的：）"};

std::string with_context(std::string_view words, const Term& lead_in, std::string_view context,
                         Language language) {
  std::string text(trim(words));
  if (!context.empty()) text += ' ' + lead_in.in(language);
  for (const std::string_view line : lines_of(context)) {
    if (!trim(line).empty()) text.append("\n> ").append(line);
  }
  return text;
}

class ConversationReader {
 public:
  ConversationReader(Conversation& conversation, const ToolUse* failure, Language language)
      : conversation_(conversation), failure_(failure), language_(language) {}

  void take_hand_off(std::string_view prompt) {
    ReceivedHandOff received(prompt);
    for (std::string& request : received.requests) conversation_.requests.push_back(std::move(request));
    conversation_.requests.push_back(std::move(received.typed));
    conversation_.received_notes = std::move(received.notes);
    if (!received.summary.empty()) conversation_.summary = std::move(received.summary);
  }

  void take(const FullEntry& entry) {
    for (const EntryPart& part : entry.parts) {
      const std::string& text = part.text.text;
      if (part.kind == PartKind::Prompt) take_prompt(text);
      if (part.kind == PartKind::Answer) take_answer(part, entry);
      if (part.kind == PartKind::Compaction && !text.empty()) conversation_.summary = text;
      if (part.kind == PartKind::Reply) {
        conversation_.last_reply = trim(text);
        proposal_ = proposal_in(text);
        conversation_.open_question = has_question(proposal_) ? proposal_ : "";
      }
      if (part.kind == PartKind::Tool) take_call(part);
    }
  }

 private:
  void take_prompt(const std::string& text) {
    // A few words after a question mean little without it, and so do words that begin with "yes".
    constexpr std::size_t kShortAnswerBytes = 40;
    const PromptKind kind = kind_of_prompt(text);
    const std::string proposal = std::exchange(proposal_, "");
    const PromptKind opening =
        kind_of_prompt(text.substr(0, std::min(text.find_first_of(" ,.!\n"), text.find("，"))));
    const bool answers_question =
        has_question(proposal) && (text.size() <= kShortAnswerBytes || opening != PromptKind::Request);
    if (kind != PromptKind::Thanks) conversation_.open_question.clear();
    if (kind == PromptKind::HandOff) return take_hand_off(text);
    if (kind == PromptKind::Thanks || (kind == PromptKind::Assent && proposal.empty())) return;
    const bool needs_context = kind != PromptKind::Request || answers_question;
    conversation_.requests.push_back(
        with_context(text, kInAnswerTo, needs_context ? proposal : "", language_));
  }

  void take_answer(const EntryPart& answer, const FullEntry& entry) {
    const auto call = std::ranges::find_if(
        entry.parts, [&](const EntryPart& part) { return part.use && part.use->call_id == answer.call_id; });
    const ToolUse use = call != entry.parts.end() ? *call->use : ToolUse{};
    const std::string subject = subject_in_whole_words(use);
    conversation_.requests.push_back(
        use.role == ToolRole::Question
            ? with_context(answer.text.text, kInAnswerTo, subject, language_)
            : with_context(answer.text.text, kRefusing, trim(use.name + ' ' + subject), language_));
  }

  void take_call(const EntryPart& part) {
    const ToolUse& use = *part.use;
    if (failure_ != nullptr && use.call_id == failure_->call_id && use.subject == failure_->subject &&
        use.has_failed())
      conversation_.error_lines = error_lines_of(part.text.text);
    // What the agent says before a call only comments on its work.
    proposal_.clear();
    const bool is_unanswered = use.role == ToolRole::Question && use.status != ToolStatus::Succeeded;
    conversation_.open_question = is_unanswered ? subject_in_whole_words(use) : "";
  }

  Conversation& conversation_;
  const ToolUse* failure_;
  Language language_;
  std::string proposal_;
};

/// Of a request that was made twice the later stays, since something between the two may contradict it.
void remove_repeats(std::vector<std::string>& requests) {
  std::set<std::string> later{""};
  for (std::string& request : requests | std::views::reverse) {
    if (!later.insert(request).second) request.clear();
  }
  std::erase(requests, "");
}

}  // namespace

Conversation::Conversation(const Session& session, Language language) {
  const std::vector<const ToolUse*> failures = blocking_failures(session.records.tool_uses);
  ConversationReader reader(*this, failures.empty() ? nullptr : failures.front(), language);
  // A hand-off that a hook gave is in no prompt. One that is in a prompt is repeated there, and this goes.
  reader.take_hand_off(session.records.hand_off.received_hand_off);
  read_full_entries(*session.agent, session.log, session.summary.undone_lines, [&](const FullEntry& entry) {
    if (!is_undone_entry(entry.entry)) reader.take(entry);
  });
  remove_repeats(requests);
  if (last_reply.ends_with(open_question)) last_reply.resize(last_reply.size() - open_question.size());
}

}  // namespace wi::checkpoints
