#include "assets/atlas_writer.hpp"
#include "core/try.hpp"
#include "editor/assets.hpp"
#include "exporters/cocos/cocos.hpp"
#include "scene/bake.hpp"
#include "scene/sheet.hpp"

// What the editor saves, made by the code behind `actorfx render` and `actorfx export`.

namespace actorfx::web {
namespace {

Result<detail::Bake> read_bake(Arguments& in) {
  auto& context = in.object<PreviewContext>();
  const auto& material = in.object<MaterialAsset>();
  detail::RenderRequest request{.material = material.material.name()};
  const FileRecord* input = nullptr;
  bool has_frames = false;
  if (in.flag()) {
    const auto& model = in.object<ModelAsset>();
    request.input = model.path;
    request.hide = model.hidden;
    input = &model.files;
  } else {
    const auto& sprite = in.object<SpriteAsset>();
    request.input = sprite.path();
    request.grid = sprite.grid();
    input = &sprite.files();
    has_frames = sprite.atlas().frames.size() > 1;
  }
  const Subject subject = Subject::read(in);
  if (!subject.clip.empty()) {
    request.plays.push_back({subject.clip});
  }
  request.animation = subject.animation;
  request.frame = has_frames && subject.animation.empty() ? subject.frame : "";
  in.optional(request.pace.fps, &Arguments::number);
  in.optional(request.pace.duration, &Arguments::number);
  in.optional(request.scale, &Arguments::number);

  ACTORFX_TAKE(detail::Bake bake,
               detail::Bake::plan(request, FileRecord::replaying(material.files, *input)));
  ACTORFX_TRY(bake.prepare(context.device));
  return bake;
}

void put_warnings(const std::vector<Error>& warnings) {
  put_number(static_cast<double>(warnings.size()));
  for (const Error& warning : warnings) {
    put_error(warning);
  }
}

}  // namespace

ACTORFX_EXPORT(bake_sheet) {
  ACTORFX_TAKE(detail::Bake bake, read_bake(in));
  ACTORFX_TAKE(const detail::Sheet sheet,
               detail::lay_out_sheet(bake.timeline(), bake.canvas(), std::string(in.text())));
  Image image{sheet.size.width, sheet.size.height};
  image.pixels.resize(static_cast<std::size_t>(image.width) * image.height * 4);
  for (int frame = 0; frame < bake.timeline().frames; ++frame) {
    ACTORFX_TAKE(const Image picture, bake.draw_frame(frame));
    const Rect& cell = sheet.atlas.frames[frame].frame.rect;
    detail::paste(picture, cell.x, cell.y, image);
  }
  put_warnings(bake.warnings());
  put_image(image);
  put_text(detail::atlas_json(sheet.atlas, sheet.size));
  return {};
}

ACTORFX_EXPORT(export_for_cocos) {
  const Material& material = in.object<MaterialAsset>().material;
  const auto target = in.flag() ? detail::Target::mesh : detail::Target::sprite;
  ACTORFX_TAKE(const detail::Export exported, detail::export_cocos(material, target));
  put_warnings(exported.warnings);
  for (const detail::ExportFile& file : exported.files) {
    put_text(file.name);
    const auto* image = std::get_if<Image>(&file.content);
    put_flag(image != nullptr);
    if (image != nullptr) {
      put_image(*image);
    } else {
      const std::string& text = *std::get_if<std::string>(&file.content);
      put_bytes(text.data(), text.size());
    }
  }
  return {};
}

}  // namespace actorfx::web
