import { setState, useEditor } from '../../state/store';
import { BakeDialog } from './BakeDialog';
import { GameDialog } from './GameDialog';
import { ProjectsDialog } from './ProjectsDialog';
import { SheetDialog } from './SheetDialog';
import { ShortcutsDialog } from './ShortcutsDialog';

const dialogs = {
  bake: BakeDialog,
  sheet: SheetDialog,
  shortcuts: ShortcutsDialog,
  projects: ProjectsDialog,
  game: GameDialog,
};

export function Dialogs() {
  const Dialog = useEditor(({ dialog }) => dialog && dialogs[dialog]);
  return Dialog && <Dialog onClose={() => setState({ dialog: undefined })} />;
}
