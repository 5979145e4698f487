#include "exporters/cocos/cocos.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "actorfx/material/parse.hpp"
#include "material/builtin.hpp"

// The shaders and the scripts are checked in tests/cocos.

namespace actorfx::detail {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using CocosFiles = std::map<std::string, std::string>;

Result<Export> cocos_export(const std::string& text, Target target = Target::sprite,
                            const std::string& name = "zombie.fx.toml") {
  const auto material = parse_material(text, name);
  return material ? export_cocos(*material, target) : material.error();
}

CocosFiles cocos_files(const Result<Export>& exported) {
  CocosFiles files;
  if (!exported) {
    ADD_FAILURE() << exported.error().message();
    return files;
  }
  for (const ExportFile& file : exported->files) {
    const auto* image = std::get_if<Image>(&file.content);
    files[file.name] = image != nullptr ? std::string(image->pixels.begin(), image->pixels.end())
                                        : std::get<std::string>(file.content);
  }
  return files;
}

std::string with_colors(int count) {
  std::string listed;
  std::string effects;
  for (int i = 0; i < count; ++i) {
    listed += "\"f" + std::to_string(i) + ".color\", ";
    effects += "[effects.f" + std::to_string(i) + "]\neffect = \"flash\"\n";
  }
  return "per_actor = [" + listed + "]\n" + effects;
}

constexpr const char* small_dissolve =
    "use = [\"hit\"]\n[effects.dissolve]\nnoise = { size = 16 }\n";

TEST(CocosExport, IsTheSameWhereverTheMaterialLies) {
  EXPECT_EQ(cocos_files(cocos_export(small_dissolve)),
            cocos_files(cocos_export(small_dissolve, Target::sprite, "/art/zombie.fx.toml")));
}

// Scenes in users' projects refer to these, so they may never change.
TEST(CocosExport, UuidsOutliveAChangeOfTheMaterial) {
  for (const char* text : {small_dissolve, "[effects.flow]"}) {
    CocosFiles files = cocos_files(cocos_export(text));
    EXPECT_THAT(files["zombie.mtl.meta"], HasSubstr("66adaf84-c1b1-491f-8e06-e7580626d443"));
    EXPECT_THAT(files["ZombieFx.ts.meta"], HasSubstr("d5effb54-304c-4d7a-8f32-73b441d2e6ea"));
  }
}

TEST(CocosExport, MaterialsAndTargetsShareAFolder) {
  CocosFiles folder;
  for (const char* name : {"zombie", "actor", "僵尸", "史莱姆"}) {
    for (const Target target : {Target::sprite, Target::mesh}) {
      for (const auto& [file, text] : cocos_files(cocos_export(small_dissolve, target, name))) {
        const bool is_new = folder.emplace(file, text).second;
        EXPECT_TRUE(is_new || (file.starts_with("actorfx") && folder[file] == text)) << file;
      }
    }
  }
  std::set<std::string> uuids;
  for (const auto& [file, text] : folder) {
    if (file.ends_with(".meta")) {
      EXPECT_TRUE(uuids.insert(text.substr(text.find("\"uuid\""), 46)).second) << file;
    } else if (!file.ends_with(".actorfx")) {
      EXPECT_TRUE(folder.contains(file + ".meta")) << file;
    }
  }
}

TEST(CocosExport, TheMaterialHoldsColorsInSrgb) {
  CocosFiles files =
      cocos_files(cocos_export("[effects.flash]\ncolor = \"#ff8033cc\"\n[effects.hot]\neffect = "
                               "\"flash\"\ncolor = [4, 0, 0]"));
  EXPECT_THAT(files["zombie.mtl"], HasSubstr(R"("r": 255, "g": 128, "b": 51, "a": 204)"));
  // 1.055 * 4^(1 / 2.4) - 0.055, which no picker can show.
  EXPECT_THAT(files["zombie.mtl"], HasSubstr(R"("cc.Vec4", "x": 1.8247)"));
}

std::string cocos_warnings(const std::string& text, Target target) {
  const auto exported = cocos_export(text, target);
  if (!exported) {
    return "refused: " + exported.error().message();
  }
  std::string warnings;
  for (const Error& warning : exported->warnings) {
    warnings += warning.message();
  }
  return warnings;
}

TEST(CocosExport, TakesEveryPresetForSpritesWithNoWarning) {
  ASSERT_FALSE(builtin_presets().empty());
  for (const auto& preset : builtin_presets()) {
    EXPECT_EQ(cocos_warnings("use = ['" + std::string(preset.name) + "']", Target::sprite), "");
  }
  EXPECT_EQ(cocos_warnings(with_colors(20), Target::sprite), "");
}

TEST(CocosExport, LeavesOutByNameWhatAMeshCannotShow) {
  EXPECT_THAT(cocos_warnings("[effects.glitch]\n[effects.flash]\n[effects.motes]", Target::mesh),
              AllOf(HasSubstr("glitch cannot be drawn on a mesh, and is left out"),
                    HasSubstr("the pieces of \"motes\"")));
  EXPECT_THAT(cocos_warnings("[effects.glitch]", Target::mesh),
              AllOf(HasSubstr("refused"), HasSubstr("glitch"), HasSubstr("--target sprite")));
}

TEST(CocosExport, WarnsOfAMeshWhoseValuesAreBeyondInstancing) {
  // Each takes 5 floats, and a mesh has 6 x 4.
  EXPECT_EQ(cocos_warnings(with_colors(4), Target::mesh), "");
  EXPECT_THAT(cocos_warnings(with_colors(5), Target::mesh),
              AllOf(HasSubstr("a draw call of its own"), HasSubstr("f4.color")));
}

TEST(CocosExport, CountsSamplers) {
  const auto with_noises = [](int count) {
    std::string text;
    for (int i = 0; i < count; ++i) {
      const std::string number = std::to_string(i);
      text.append("[effects.d").append(number).append("]\neffect = 'dissolve'\n");
      text.append("noise = { size = 16, seed = ").append(number).append(" }\n");
    }
    return cocos_warnings(text, Target::sprite);
  };
  EXPECT_EQ(with_noises(5), "");
  EXPECT_THAT(with_noises(6), AllOf(HasSubstr("d5.noise"), HasSubstr("WebGL1 promises 8")));
  EXPECT_THAT(with_noises(14), AllOf(HasSubstr("refused"), HasSubstr("17 samplers")));
}

}  // namespace
}  // namespace actorfx::detail
