import {
  Box,
  ChevronDown,
  Code,
  Download,
  FileArchive,
  Film,
  FilePlus,
  FileText,
  Gamepad2,
  Languages,
  Library,
  FolderOpen,
  Image,
  Keyboard,
  LayoutGrid,
  Redo2,
  Undo2,
} from 'lucide-react';
import * as aria from 'react-aria-components';
import { chooseFiles } from '../files/open';
import { exportCocos, save, saveText } from '../files/save';
import { newProject } from '../state/projects';
import {
  commit,
  configure,
  getState,
  projectOf,
  redoStep,
  setState,
  undoStep,
  useEditor,
} from '../state/store';
import { type Language, languages, mod, setLanguage, t } from '../words';
import { Command, Commands, IconButton, Tip } from './controls/basic';
import { explainEntry, NameInput } from './controls/Entry';
import logo from './logo.svg';

function rename(typed: string): void {
  const wanted = typed.replace(/\.fx\.toml$/i, '');
  const name = wanted.replace(/[/\\:*?"<>|]/g, '_') || 'material';
  commit({ ...projectOf(getState()), name });
  if (name !== wanted) {
    explainEntry(
      t('{typed} became {value}', { typed, value: name }),
      t('It is the name of a file.'),
    );
  }
}

function ExportMenu() {
  const trigger = (
    <aria.Button className="button">
      {t('Export')}
      <ChevronDown className="chevron" />
    </aria.Button>
  );
  return (
    <Commands trigger={trigger} placement="bottom end">
      <Command
        icon={LayoutGrid}
        label={t('Bake for an engine…')}
        detail={t('Bakes clips into one PNG with its descriptor, for engines that run no shaders.')}
        onAction={() => setState({ dialog: 'bake' })}
      />
      <Command
        icon={Film}
        label={t('Sprite sheet…')}
        detail={t('The clip, baked into a PNG with its JSON.')}
        keys={`${mod}E`}
        onAction={() => setState({ dialog: 'sheet' })}
      />
      <Command
        icon={Image}
        label={t('Cocos Creator, for sprites')}
        detail={t('Effect, material and component, as a zip.')}
        onAction={() => void exportCocos('sprite')}
      />
      <Command
        icon={Box}
        label={t('Cocos Creator, for meshes')}
        detail={t('The same, for 3D models.')}
        onAction={() => void exportCocos('mesh')}
      />
      <aria.Separator />
      <Command
        icon={FileArchive}
        label={t('Save with the sprite')}
        detail={t('One zip that opens again as you see it now.')}
        onAction={() => void save(true)}
      />
      <Command
        icon={FileText}
        label={t('The material alone')}
        detail={t('Its text, without the files that it names.')}
        onAction={saveText}
      />
    </Commands>
  );
}

export function TopBar() {
  const name = useEditor((state) => projectOf(state).name);
  const canUndo = useEditor((state) => state.history.past.length > 0);
  const canRedo = useEditor((state) => state.history.future.length > 0);
  const codeOpen = useEditor((state) => state.settings.codeOpen);
  return (
    <header className="top-bar">
      <div className="side">
        <h1 className="brand">
          <img src={logo} alt="" />
          actorfx
        </h1>
        <IconButton icon={FilePlus} label={t('New project')} onPress={newProject} />
        <IconButton
          icon={Library}
          label={t('Projects')}
          onPress={() => setState({ dialog: 'projects' })}
        />
        <Tip text={t('A sprite, atlas, model, image, material or effect')} keys={`${mod}O`}>
          <aria.Button className="button quiet" onPress={() => chooseFiles()}>
            <FolderOpen />
            {t('Open')}
          </aria.Button>
        </Tip>
        <IconButton
          icon={Undo2}
          label={t('Undo')}
          keys={`${mod}Z`}
          isDisabled={!canUndo}
          onPress={undoStep}
        />
        <IconButton
          icon={Redo2}
          label={t('Redo')}
          keys={`${mod}Shift+Z`}
          isDisabled={!canRedo}
          onPress={redoStep}
        />
      </div>
      <label className="file-name">
        <NameInput label={t('Material name')} value={name} onCommit={rename} />
        <span className="faint">.fx.toml</span>
      </label>
      <div className="side end">
        <Commands
          trigger={<IconButton icon={Languages} label={t('Language')} />}
          placement="bottom end"
        >
          {Object.entries(languages).map(([language, name]) => (
            <Command
              key={language}
              label={name}
              onAction={() => setLanguage(language as Language)}
            />
          ))}
        </Commands>
        <IconButton
          icon={Keyboard}
          label={t('Shortcuts')}
          keys="?"
          onPress={() => setState({ dialog: 'shortcuts' })}
        />
        <Tip text={t("The material's TOML and your effects' GLSL")} keys="C">
          <aria.Button
            className="button quiet"
            aria-pressed={codeOpen}
            onPress={() => configure({ codeOpen: !codeOpen })}
          >
            <Code />
            {t('Code')}
          </aria.Button>
        </Tip>
        <aria.Button className="button" onPress={() => setState({ dialog: 'game' })}>
          <Gamepad2 />
          {t('Use in my game')}
        </aria.Button>
        <ExportMenu />
        <Tip text={t('The material, with its textures')} keys={`${mod}S`}>
          <aria.Button className="button primary" onPress={() => void save()}>
            <Download />
            {t('Save')}
          </aria.Button>
        </Tip>
      </div>
    </header>
  );
}
