#include <algorithm>

#include "assets/atlas_writer.hpp"
#include "core/try.hpp"
#include "editor/assets.hpp"
#include "exporters/cocos/cocos.hpp"
#include "scene/bake.hpp"
#include "scene/batch/sheet_assembly.hpp"
#include "scene/sheet.hpp"

// What the editor saves, made by the code behind `actorfx render`, `bake` and `export`.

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

void put_file(const std::string& name, const detail::ExportContent& content) {
  put_text(name);
  const auto* image = std::get_if<Image>(&content);
  put_flag(image != nullptr);
  if (image != nullptr) {
    put_image(*image);
  } else {
    const std::string& text = *std::get_if<std::string>(&content);
    put_bytes(text.data(), text.size());
  }
}

/// What the command line's parser would have refused.
Status check_sheet_request(const detail::SheetRequest& request) {
  const auto within = [](double number, double min, double max) {
    return number >= min && number <= max;
  };
  const detail::ModelView& view = request.view;
  const Size size = request.look.size.value_or(Size{1, 1});
  const bool fits =
      within(request.frames.value_or(1), 1, detail::max_sheet_cells) &&
      within(request.fps(), 0.01, 1000) && within(request.look.scale, 0.001, 1e6) &&
      std::min(size.width, size.height) >= 1 && within(view.elevation, -90, 90) &&
      within(view.pixels_per_unit.value_or(1), 1e-6, 1e6) &&
      view.angles.size() <= detail::max_view_angles &&
      std::all_of(view.angles.begin(), view.angles.end(),
                  [&](double angle) { return within(angle, -360, 360); }) &&
      std::all_of(request.look.plays.begin(), request.look.plays.end(),
                  [&](const auto& play) { return within(play.length.value_or(1), 0.001, 1e6); });
  if (!fits) {
    return Error{"", 0, "a setting of the sheet is out of range",
                 "Give 1 to 10,000 frames, a rate, scale, size and lengths above 0, and at most 64 "
                 "angles"};
  }
  return {};
}

Result<detail::SheetRequest> read_sheet_request(Arguments& in) {
  detail::SheetRequest request;
  const auto& forms = detail::sheet_form_names;
  const auto* form = std::find(forms.begin(), forms.end(), in.text());
  if (form == forms.end()) {
    return Error{"", 0, "there is no such form of sheet", "Choose one of the engines"};
  }
  request.form = static_cast<detail::SheetForm>(form - forms.begin());
  for (int clips = in.integer(); clips > 0; --clips) {
    detail::RenderRequest::Play& play = request.look.plays.emplace_back();
    play.clip = in.text();
    in.optional(play.length, &Arguments::number);
    play.reverse = in.flag();
  }
  request.look.frame = in.text();
  request.look.animation = in.text();
  in.optional(request.frames, &Arguments::integer);
  in.optional(request.look.pace.fps, &Arguments::number);
  in.optional(request.look.scale, &Arguments::number);
  in.optional(request.look.size, &Arguments::size);
  request.look.seed = in.unsigned_integer();
  request.trim = in.flag();
  request.keep_palette = in.flag();
  if (const int angles = in.integer(); angles > 0) {
    request.view.angles.resize(angles);
    std::generate(request.view.angles.begin(), request.view.angles.end(),
                  [&in] { return in.number(); });
  }
  in.optional(request.view.elevation, &Arguments::number);
  in.optional(request.view.pixels_per_unit, &Arguments::number);
  std::vector<std::string>& animations = request.view.animations.emplace();
  for (int count = in.integer(); count > 0; --count) {
    animations.emplace_back(in.text());
  }
  ACTORFX_TRY(check_sheet_request(request));
  return request;
}

}  // namespace

ACTORFX_EXPORT(bake_for_engine) {
  Device& device = in.object<PreviewContext>().device;
  const auto& material = in.object<MaterialAsset>();
  const bool is_model = in.flag();
  const ModelAsset* model = is_model ? &in.object<ModelAsset>() : nullptr;
  const auto* page = is_model ? nullptr : &in.object<SpriteAsset>().library().pages().front();
  const std::string name(in.text());
  ACTORFX_TAKE(detail::SheetRequest request, read_sheet_request(in));
  request.look.material = material.material.name();

  ACTORFX_TAKE(
      detail::SheetBaker baker,
      detail::SheetBaker::plan(request, FileRecord::replaying(material.files, material.files)));
  ACTORFX_TAKE(detail::DrawnSheet sheet, is_model
                                             ? baker.draw(device, name, model->model)
                                             : baker.draw(device, name, page->atlas, page->image));
  ACTORFX_TAKE(const std::vector<detail::SheetFile> files,
               detail::assemble_sheet(sheet, request.form, request.trim));
  sheet.warnings.insert(sheet.warnings.begin(), baker.warnings().begin(), baker.warnings().end());
  put_warnings(sheet.warnings);
  for (const detail::SheetFile& file : files) {
    put_file(file.name, file.content);
  }
  return {};
}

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
    put_file(file.name, file.content);
  }
  return {};
}

}  // namespace actorfx::web
