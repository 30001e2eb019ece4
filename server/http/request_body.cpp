#include "http/request_body.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/embedded.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/text/text.h"

namespace wi {
namespace {

/// One property of a body's schema. For a list, the types are those of its items.
struct BodyField {
  std::string name;
  bool is_list = false;
  bool takes_text = false;
  bool takes_number = false;
  bool takes_flag = false;
  std::vector<std::string> choices;  ///< It is empty unless the schema has an `enum`.

  bool has_declared_type(const nlohmann::json& value) const {
    return (takes_text && value.is_string()) || (takes_number && value.is_number()) ||
           (takes_flag && value.is_boolean());
  }

  /// Whatever reads the parameter checks that such a value does spell a flag or a number.
  bool may_be_spelt_as(const nlohmann::json& value) const {
    return value.is_string() || (takes_flag && value.is_number());
  }

  std::string allowed() const {
    if (!choices.empty()) return fmt::format("one of {}", fmt::join(choices, ", "));
    if (takes_flag) return "true or false";
    return takes_text ? "a text" : "a number";
  }
};

struct BodySchema {
  std::vector<BodyField> fields;
  bool allows_other_fields = true;
  bool has_strict_types = false;

  Error bad_body(std::string_view problem) const {
    if (fields.empty())
      return {ErrorKind::BadInput, "bad-body", fmt::format("{} The body is {{}}.", problem)};
    std::vector<std::string_view> names(fields.size());
    std::ranges::transform(fields, names.begin(), &BodyField::name);
    return {ErrorKind::BadInput, "bad-body",
            fmt::format("{} The body is a JSON object with any of: {}.", problem, fmt::join(names, ", "))};
  }
};

/// The description keeps its order, so that an error lists the fields as the manual does.
using ApiDescription = nlohmann::ordered_json;

ApiDescription resolve_reference(const ApiDescription& api, const ApiDescription& schema) {
  if (!schema.contains("$ref")) return schema;
  return api.at(ApiDescription::json_pointer(schema.at("$ref").get<std::string>().substr(1)));
}

BodyField field_from(const ApiDescription& api, const std::string& name, const ApiDescription& property) {
  const bool is_list = property.at("type") == "array";
  const ApiDescription types = (is_list ? resolve_reference(api, property.at("items")) : property).at("type");
  const auto has = [&](const char* type) {
    return std::ranges::any_of(types, [&](const ApiDescription& each) { return each == type; });
  };
  return {name,           is_list,
          has("string"),  has("number") || has("integer"),
          has("boolean"), property.value("enum", std::vector<std::string>())};
}

/// Returns the schema of each POST route, by the route's pattern.
std::map<std::string, BodySchema> read_body_schemas() {
  const auto api = ApiDescription::parse(embedded_file("openapi.json").value());
  const ApiDescription::json_pointer to_schema("/post/requestBody/content/application~1json/schema");
  std::map<std::string, BodySchema> schemas;
  for (const auto& [pattern, methods] : api.at("paths").items()) {
    if (!methods.contains(to_schema)) continue;
    const ApiDescription& declared = resolve_reference(api, methods.at(to_schema));
    BodySchema& schema = schemas[pattern];
    schema.allows_other_fields = declared.value("additionalProperties", true);
    schema.has_strict_types = declared.value("x-strict-types", false);
    for (const auto& [name, property] : declared.at("properties").items())
      schema.fields.push_back(field_from(api, name, resolve_reference(api, property)));
  }
  return schemas;
}

void read_field(const BodySchema& schema, const BodyField& field, const nlohmann::json& given,
                Parameters& parameters) {
  // A blank text, as from an unset variable, would count as no filter at all.
  const bool is_blank = given.is_string() && given.get_ref<const std::string&>().empty();
  if (given.is_object() || given.is_null() || (given.is_array() && !field.is_list) ||
      (is_blank && !schema.has_strict_types))
    throw schema.bad_body(fmt::format(R"("{}" has no usable value.)", field.name));

  // An empty list must differ from a missing one, which can mean "all".
  if (given.is_array() && given.empty()) parameters.values.emplace(field.name, "");
  // Iterating over a value that is no list gives that one value.
  for (const nlohmann::json& value : given) {
    if (value.is_structured()) throw schema.bad_body(fmt::format(R"("{}" has no usable value.)", field.name));
    std::string text = value.is_string() ? value.get<std::string>() : value.dump();
    if (!field.has_declared_type(value)) {
      const std::string problem =
          fmt::format(R"("{}" must be {}, not {}.)", field.name, field.allowed(), excerpt(value.dump(), 40));
      if (schema.has_strict_types) throw schema.bad_body(problem);
      if (!field.may_be_spelt_as(value)) throw Error(ErrorKind::BadInput, "bad-parameter", problem);
    }
    parameters.values.emplace(field.name, std::move(text));
  }
}

}  // namespace

Parameters read_request_body(std::string_view route_pattern, std::string_view body) {
  static const std::map<std::string, BodySchema> schemas = read_body_schemas();
  const BodySchema& schema = schemas.at(std::string(route_pattern));
  // Programs were once free to send anything to a route without fields, so only a strict one reads its body.
  if (schema.fields.empty() && (!schema.has_strict_types || trim(body).empty())) return {};

  // The depth is checked first, since the parser would run out of stack.
  const auto object = nests_deeper_than(body, limits::kJsonDepth)
                          ? nlohmann::json()
                          : nlohmann::json::parse(body, nullptr, /*allow_exceptions=*/false);
  if (!object.is_object()) throw schema.bad_body("The body cannot be read.");

  Parameters parameters;
  for (const auto& [name, value] : object.items()) {
    const auto field = std::ranges::find(schema.fields, name, &BodyField::name);
    if (field != schema.fields.end()) {
      read_field(schema, *field, value, parameters);
    } else if (!schema.allows_other_fields) {
      // A misspelt option must not widen what is deleted.
      throw schema.bad_body(fmt::format(R"("{}" is unknown.)", excerpt(name, 40)));
    }
  }
  return parameters;
}

}  // namespace wi
