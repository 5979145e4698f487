#include "commands.hpp"
#include "console.hpp"
#include "core/try.hpp"
#include "exporters/cocos/cocos.hpp"
#include "io/disk.hpp"
#include "io/file_system.hpp"
#include "io/output.hpp"
#include "io/png.hpp"

namespace actorfx::cli {
namespace {

std::string path_in(const std::string& folder, const detail::ExportFile& file) {
  return folder + (folder.ends_with('/') || folder.ends_with('\\') ? "" : "/") + file.name;
}

std::optional<detail::ExportContent> read_existing(const std::string& folder,
                                                   const detail::ExportFile& file) {
  const std::string path = path_in(folder, file);
  if (!detail::file_exists(path)) {
    return std::nullopt;
  }
  detail::Disk disk;
  if (std::holds_alternative<Image>(file.content)) {
    auto image = disk.image(path);
    return image ? detail::ExportContent(*std::move(image)) : std::string();
  }
  auto text = disk.text(path);
  return text ? *std::move(text) : std::string();
}

Status add_export_file(detail::OutputSet& files, const std::string& path,
                       const detail::ExportContent& content) {
  if (const auto* image = std::get_if<Image>(&content)) {
    ACTORFX_TAKE(const std::string png, detail::encode_png(*image));
    return files.add(path, png);
  }
  return files.add(path, std::get<std::string>(content));
}

Status write_export(const detail::Export& exported, const ExportOptions& options,
                    const detail::Disk& inputs) {
  const auto existing = [&](const detail::ExportFile& file) {
    return read_existing(options.output, file);
  };
  const auto plan = detail::plan_update(exported, existing, options.force);
  if (!plan) {
    return Error{options.output, 0, plan.error().file + ": " + plan.error().cause,
                 plan.error().cure};
  }
  std::vector<Error> warnings = exported.warnings;
  for (const detail::ExportFile* file : plan->kept) {
    warnings.push_back({path_in(options.output, *file), 0, "it was edited, and is left as it is",
                        "Pass --force to overwrite it"});
  }
  print_warnings(warnings);

  const InterruptGuard guard;
  detail::OutputSet files(&inputs);
  for (const detail::ExportFile* file : plan->write) {
    ACTORFX_TRY(add_export_file(files, path_in(options.output, *file), file->content));
  }
  ACTORFX_TRY(InterruptGuard::check(options.output));
  return files.commit();
}

Status run_exporter(const ExportOptions& options,
                    const std::function<Result<detail::Export>(const Material&)>& exporter) {
  detail::Disk disk;
  ACTORFX_TAKE(const Material material, disk.material(options.material));
  print_warnings(material.warnings());
  ACTORFX_TAKE(const detail::Export exported, exporter(material));
  return write_export(exported, options, disk);
}

}  // namespace

Status run_export_cocos(const ExportOptions& options) {
  return run_exporter(options, [&](const Material& material) {
    return detail::export_cocos(material, options.target);
  });
}

Status run_export_glsl(const ExportOptions& options, detail::GlslDialect dialect) {
  return run_exporter(options, [&](const Material& material) {
    return detail::export_glsl(material, dialect, options.target);
  });
}

}  // namespace actorfx::cli
