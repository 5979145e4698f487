import { CircleAlert, Minus, Plus, Scan } from 'lucide-react';
import { type KeyboardEvent, type PointerEvent, useEffect, useRef } from 'react';
import * as aria from 'react-aria-components';
import { showProblem } from '../../state/actions';
import { getState, useEditor } from '../../state/store';
import { IconButton, Tip } from '../controls/basic';
import { arrowOf, clamp, drag } from '../controls/drag';
import { Notices } from '../Notices';
import { counted } from '../words';
import { moveCamera, zoomBy, zoomIn, zoomOut, zoomTo, zoomToFit } from './camera';
import { runLoop, useReadout } from './loop';
import { backdropOf, SubjectBar, ViewBar } from './ViewBar';

const zoomPerWheelPixel = 1.0015;
const cameraKeyPixels = 24;

function Stats() {
  const stats = useReadout((state) => state.stats);
  const interval = useReadout((state) => state.interval);
  return (
    stats && (
      <p className="chip stats" aria-label="Statistics">
        <span>{counted(stats.actors, 'actor')}</span>
        <span className="strong">{counted(stats.drawCalls, 'draw')}</span>
        <span>{stats.milliseconds.toFixed(1)} ms CPU</span>
        {interval !== undefined && <span>{interval.toFixed(1)} ms a frame</span>}
      </p>
    )
  );
}

function PixelReadout() {
  const pixel = useReadout((state) => state.pixel);
  if (!pixel) {
    return null;
  }
  const hex = `#${pixel.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
  return (
    <p className="chip pixel mono" aria-label="Pixel">
      <span className="swatch checker">
        <span style={{ background: hex }} />
      </span>
      {pixel.map((byte, index) => (
        <span key={index}>
          <span className="faint">{'RGBA'[index]}</span> <span className="byte">{byte}</span>
        </span>
      ))}
    </p>
  );
}

function Crosshair() {
  const probe = useReadout((state) => state.probe);
  return (
    probe?.isKeyboard && (
      <span
        className="crosshair"
        style={{ left: probe.x / devicePixelRatio, top: probe.y / devicePixelRatio }}
      />
    )
  );
}

function Zoom() {
  const zoom = useReadout((state) => state.stats?.zoom ?? 1);
  return (
    <div className="chip zoom">
      <IconButton icon={Minus} label="Zoom out" keys="-" onPress={zoomOut} />
      <Tip text="Actual size" keys="0">
        <aria.Button className="link" onPress={() => zoomTo(1)}>
          {Math.round(zoom * 100)}%
        </aria.Button>
      </Tip>
      <IconButton icon={Plus} label="Zoom in" keys="+" onPress={zoomIn} />
      <IconButton icon={Scan} label="Fit" keys="F" onPress={zoomToFit} />
    </div>
  );
}

function ProblemBanner() {
  const failure = useReadout((state) => state.failure);
  const problem = useEditor((state) => state.problem) ?? failure;
  return (
    <div className="banner" role="alert">
      {problem && (
        <aria.Button className="callout error" onPress={() => showProblem(problem)}>
          <CircleAlert />
          <span>
            {problem !== failure && <strong>This is the last good picture. </strong>}
            {problem.message}
          </span>
        </aria.Button>
      )}
    </div>
  );
}

export function Viewport({ canvas }: { canvas: HTMLCanvasElement }) {
  const background = useEditor((state) => state.settings.background);
  const host = useRef<HTMLDivElement>(null);

  const pixelUnder = (event: { clientX: number; clientY: number }) => {
    const box = canvas.getBoundingClientRect();
    return {
      x: Math.floor((event.clientX - box.left) * devicePixelRatio),
      y: Math.floor((event.clientY - box.top) * devicePixelRatio),
    };
  };
  const probeAt = ({ x, y }: { x: number; y: number }, isKeyboard: boolean) =>
    useReadout.setState({
      probe: { x: clamp(x, 0, canvas.width - 1), y: clamp(y, 0, canvas.height - 1), isKeyboard },
    });
  const endProbe = () => useReadout.setState({ probe: undefined });

  useEffect(() => {
    host.current?.prepend(canvas);
    // React listens to the wheel passively, which would let a pinch zoom the whole page.
    canvas.onwheel = (event) => {
      event.preventDefault();
      const { x, y } = pixelUnder(event);
      zoomBy(zoomPerWheelPixel ** -event.deltaY, {
        x: x - canvas.width / 2,
        y: y - canvas.height / 2,
      });
    };
    return runLoop(canvas);
  }, [canvas]);

  const onPointerDown = (event: PointerEvent) => {
    const from = getState();
    drag(event, (dx, dy) => moveCamera(from, dx, dy));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const arrow = arrowOf(event);
    if (arrow && event.shiftKey) {
      moveCamera(getState(), arrow.x * cameraKeyPixels, arrow.y * cameraKeyPixels);
    } else if (arrow) {
      const { x, y } = useReadout.getState().probe ?? { x: canvas.width / 2, y: canvas.height / 2 };
      const step = Math.ceil(useReadout.getState().stats?.zoom ?? 1);
      probeAt({ x: x + arrow.x * step, y: y + arrow.y * step }, true);
    }
  };

  return (
    <section className="panel viewport" aria-label="Preview">
      <ViewBar />
      <div className="picture">
        <div
          ref={host}
          className="canvas-host"
          {...backdropOf(background)}
          role="application"
          tabIndex={0}
          aria-label="Picture. Arrow keys move the pixel read-out, and with Shift the camera."
          onPointerDown={onPointerDown}
          onPointerMove={(event) => probeAt(pixelUnder(event), false)}
          onPointerLeave={endProbe}
          onBlur={endProbe}
          onKeyDown={onKeyDown}
          onDoubleClick={zoomToFit}
        />
        <Crosshair />
        <SubjectBar />
        <ProblemBanner />
        <Notices />
        <div className="overlay top end">
          <PixelReadout />
        </div>
        <div className="overlay bottom">
          <Stats />
          <span className="spacer" />
          <Zoom />
        </div>
      </div>
    </section>
  );
}
