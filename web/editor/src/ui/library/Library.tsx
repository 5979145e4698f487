import * as aria from 'react-aria-components';
import { FileList } from './FileList';
import { Gallery } from './Gallery';

export function Library() {
  return (
    <aside className="panel library" aria-label="Library">
      <aria.Tabs className="tabs">
        <aria.TabList className="bar tab-list" aria-label="Library">
          <aria.Tab id="presets">Presets</aria.Tab>
          <aria.Tab id="files">Files</aria.Tab>
        </aria.TabList>
        <aria.TabPanel id="presets" className="scroll" shouldForceMount>
          <Gallery />
        </aria.TabPanel>
        <aria.TabPanel id="files" className="scroll">
          <FileList />
        </aria.TabPanel>
      </aria.Tabs>
    </aside>
  );
}
