#pragma once

#include <string>
#include <variant>
#include <vector>

#include "scene/batch/sheet_baker.hpp"

namespace actorfx::detail {

struct SheetFile {
  std::string name;  ///< Without a folder.
  std::variant<std::string, Image> content;
};

/// Lays the cells out and describes them. The first file is the sheet, NAME.png. It needs no GL,
/// so any thread may call it.
Result<std::vector<SheetFile>> assemble_sheet(const DrawnSheet& sheet, SheetForm form, bool trim);

Error sheet_too_large(const std::string& input);

}  // namespace actorfx::detail
