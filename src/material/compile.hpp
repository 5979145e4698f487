#pragma once

#include <vector>

#include "actorfx/material/parse.hpp"
#include "core/definition/material_data.hpp"
#include "material/document.hpp"

namespace actorfx::detail {

/// parse_material from a document, which tools may first edit: add to `use` or `per_actor`, or put
/// values under `effects`. Its name is the document's file.
Result<Material> compile_material(const Node& document, const FileReader& files);

/// The document with the presets of its `use` merged in, and no `use` left.
Result<Node> merge_presets(const Node& document);

/// A numeric parameter's value, clamped to its range with a warning.
Result<Value> read_value(const Node& node, const ParamDef& param, std::vector<Error>& warnings);

/// Reads an effect file. The effect is named after the file.
Result<std::shared_ptr<const EffectDef>> parse_effect(std::string_view text, std::string_view file);

}  // namespace actorfx::detail
