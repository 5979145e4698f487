#pragma once

#include <string>
#include <vector>

#include "actorfx/core/result.hpp"
#include "core/definition/effect.hpp"
#include "core/definition/noise.hpp"
#include "exporters/glsl/glsl.hpp"
#include "scene/batch/sheet_request.hpp"
#include "scene/request.hpp"

// main.cpp turns the command line into one of these structs. Each command has a file of its own.

namespace actorfx::cli {

struct RenderOptions {
  detail::RenderRequest request;
  std::string output;
  int columns = 0;
  bool plist = false;
  bool stats = false;
};
Status run_render(const RenderOptions& options);

struct BakeOptions {
  detail::SheetRequest request;
  std::vector<std::string> inputs;  ///< Files and folders.
  std::string output;
  bool force = false;
  bool separate = false;  ///< Numbered files in a folder are not frames of one animation.
  std::string settings;   ///< The options that shape a sheet, as they were typed.
};
/// Reports on every input. False if any has failed.
bool run_bake(const BakeOptions& options);

struct NoiseOptions {
  detail::NoiseRecipe recipe;
  std::string output;
};
Status run_noise(const NoiseOptions& options);

struct EffectsOptions {
  std::string name;
  bool json = false;
};
Status run_effects(const EffectsOptions& options);

struct ExportOptions {
  std::string material;
  std::string output;
  detail::Target target = detail::Target::sprite;
  bool force = false;
};
Status run_export_cocos(const ExportOptions& options);
Status run_export_glsl(const ExportOptions& options, detail::GlslDialect dialect);

/// Reports on every file. False if any has an error.
bool run_check(const std::vector<std::string>& paths);

}  // namespace actorfx::cli
