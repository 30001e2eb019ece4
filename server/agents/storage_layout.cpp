#include "agents/storage_layout.h"

#include <algorithm>

#include "session/tokens.h"

namespace wi {

const AgentRecord::Value& AgentRecord::operator[](std::string_view name) const {
  static const Value missing = nullptr;
  const auto cell = std::ranges::find(cells, name, &Cell::name);
  return cell == cells.end() ? missing : cell->value;
}

std::string AgentRecord::text(std::string_view name) const {
  const Value& value = (*this)[name];
  if (const auto* blob = std::get_if<Blob>(&value)) return blob->bytes;
  return std::holds_alternative<std::string>(value) ? std::get<std::string>(value) : "";
}

std::optional<std::int64_t> AgentRecord::count(std::string_view name) const {
  const auto* number = std::get_if<std::int64_t>(&(*this)[name]);
  return number != nullptr && *number >= 0 && *number <= kMaxCount ? std::optional(*number) : std::nullopt;
}

}  // namespace wi
