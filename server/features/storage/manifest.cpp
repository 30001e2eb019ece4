#include "features/storage/manifest.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <ranges>
#include <utility>

#include "base/hash.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/overloaded.h"
#include "base/text/text.h"

namespace wi::storage {
namespace {

using ParsedJson = nlohmann::json;

constexpr int kFormat = 1;
/// A report has an item for each row, so a damaged count must not use up the memory.
constexpr std::size_t kMostRowsListed = 1'000'000;

Error bad_manifest(const std::string& reason) {
  return {ErrorKind::BadInput, "bad-manifest", reason};
}

/// Checks the range itself, because the JSON library would cast a number that does not fit.
template <typename Integer>
Integer integer_at(const ParsedJson& object, const char* key) {
  const ParsedJson& value = object.at(key);
  const bool fits = value.is_number_unsigned()
                        ? std::in_range<Integer>(value.get<std::uint64_t>())
                        : value.is_number_integer() && std::in_range<Integer>(value.get<std::int64_t>());
  if (!fits)
    throw bad_manifest(
        fmt::format(R"(its manifest has a "{}" that is out of range, or not a whole number)", key));
  return value.get<Integer>();
}

Json bytes_json(const std::string& name, const char* type, const std::string& bytes) {
  if (is_valid_utf8(bytes)) return Json::object({{"name", name}, {"type", type}, {"value", bytes}});
  std::string hex;
  for (const char byte : bytes) hex += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  return Json::object({{"name", name}, {"type", type}, {"hex", hex}});
}

std::string bytes_in(const ParsedJson& cell) {
  if (cell.contains("value")) return cell.at("value");
  const std::string hex = cell.at("hex");
  std::string bytes;
  for (const char* pair = hex.c_str(); *pair != '\0'; pair += 2) {
    unsigned char byte = 0;
    if (std::from_chars(pair, pair + 2, byte, 16).ptr != pair + 2)
      throw bad_manifest("its manifest has a value that is not hexadecimal");
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

Json cell_json(const AgentRecord::Cell& cell) {
  const auto plain = [&](const char* type, Json value) {
    return Json::object({{"name", cell.name}, {"type", type}, {"value", std::move(value)}});
  };
  return std::visit(
      Overloaded{
          [&](std::nullptr_t) { return plain("null", nullptr); },
          [&](std::int64_t number) { return plain("integer", number); },
          [&](double number) { return plain("real", number); },
          [&](const std::string& text) { return bytes_json(cell.name, "text", text); },
          [&](const AgentRecord::Blob& blob) { return bytes_json(cell.name, "blob", blob.bytes); },
      },
      cell.value);
}

AgentRecord::Value value_in(const ParsedJson& cell) {
  const std::string type = cell.at("type");
  if (type == "text") return bytes_in(cell);
  if (type == "blob") return AgentRecord::Blob{bytes_in(cell)};
  if (cell.at("value").is_null()) return nullptr;
  if (type == "integer") return integer_at<std::int64_t>(cell, "value");
  return cell.at("value").get<double>();
}

Json entry_json(const Manifest::Entry& entry) {
  const auto record_json = [](const AgentRecord& record) {
    return Json::object({{"store", record.store},
                         {"id", record.session_id},
                         {"cells", Json::array(record.cells, cell_json)}});
  };
  const auto file_json = [](const Manifest::File& file) {
    return Json::object({{"path", file.name}, {"size", file.size}, {"xxh128", file.checksum}});
  };
  return Json::object({
      {"agent", entry.agent},
      {"home", entry.home},
      {"id", entry.id},
      {"title", entry.title},
      {"subagentIds", Json::array(entry.subagent_ids)},
      {"records", Json::array(entry.records, record_json)},
      {"files", Json::array(entry.files, file_json)},
      {"historyRows", Json::object(entry.history_rows, std::identity())},
  });
}

const ParsedJson::array_t& list_at(const ParsedJson& object, const char* key) {
  return object.at(key).get_ref<const ParsedJson::array_t&>();
}

Manifest::Entry entry_in(const ParsedJson& object) {
  Manifest::Entry entry{object.at("agent"), object.at("home"), object.at("id"), object.at("title")};
  for (const ParsedJson& id : list_at(object, "subagentIds")) entry.subagent_ids.push_back(id);
  for (const ParsedJson& stored : list_at(object, "records")) {
    AgentRecord& record = entry.records.emplace_back(AgentRecord{stored.at("store"), stored.at("id")});
    for (const ParsedJson& cell : list_at(stored, "cells"))
      record.cells.push_back({cell.at("name"), value_in(cell)});
  }
  for (const ParsedJson& file : list_at(object, "files"))
    entry.files.push_back({file.at("path"), integer_at<std::uint64_t>(file, "size"), file.at("xxh128")});
  const ParsedJson counts = object.value("historyRows", ParsedJson::object());
  for (const auto& store : counts.items())
    entry.history_rows[store.key()] =
        std::min<std::size_t>(integer_at<std::uint32_t>(counts, store.key().c_str()), kMostRowsListed);
  return entry;
}

}  // namespace

Manifest::Entry Manifest::Entry::of(const SessionFiles& files) {
  return {files.agent_storage->name(),
          files.agent_storage->agent()->home(),
          files.id,
          files.title,
          files.subagent_ids,
          files.records,
          {},
          files.history_rows};
}

Manifest Manifest::parse(std::string_view text) {
  if (nests_deeper_than(text, limits::kJsonDepth)) throw bad_manifest("its manifest nests too deeply");
  try {
    const ParsedJson object = ParsedJson::parse(text);
    if (integer_at<std::int64_t>(object, "format") != kFormat) {
      throw bad_manifest(
          fmt::format("it has format {}, which needs a later release", object.at("format").dump()));
    }
    Manifest manifest{integer_at<std::int64_t>(object, "createdAt")};
    for (const ParsedJson& entry : list_at(object, "sessions")) manifest.entries.push_back(entry_in(entry));
    return manifest;
  } catch (const ParsedJson::exception&) {
    throw bad_manifest("its manifest is not one of Workspace Inspector's");
  }
}

std::string Manifest::text() const {
  return Json::object(
             {{"format", kFormat}, {"createdAt", created_at}, {"sessions", Json::array(entries, entry_json)}})
             .text() +
         '\n';
}

std::string history_rows_member(std::size_t index) {
  return fmt::format("rows/{}.jsonl", index);
}

std::string history_rows_text(std::span<const AgentRecord> rows) {
  std::string text;
  for (const AgentRecord& row : rows) {
    text += Json::object(
                {{"store", row.store}, {"table", row.table}, {"cells", Json::array(row.cells, cell_json)}})
                .text();
    text += '\n';
  }
  return text;
}

std::vector<AgentRecord> parse_history_rows(std::string_view text) {
  std::vector<AgentRecord> rows;
  try {
    for (const std::string_view line : lines_of(text)) {
      if (trim(line).empty()) continue;
      if (nests_deeper_than(line, limits::kJsonDepth))
        throw bad_manifest("its database rows nest too deeply");
      const ParsedJson stored = ParsedJson::parse(line);
      AgentRecord& row =
          rows.emplace_back(AgentRecord{.store = stored.at("store"), .table = stored.at("table")});
      for (const ParsedJson& cell : list_at(stored, "cells"))
        row.cells.push_back({cell.at("name"), value_in(cell)});
    }
  } catch (const ParsedJson::exception&) {
    throw bad_manifest("its database rows are damaged");
  }
  return rows;
}

std::string manifest_checksum_line(std::string_view manifest) {
  return fmt::format("{}  {}\n", Checksum::of(manifest), kManifestName);
}

}  // namespace wi::storage
