import { CircleAlert, Minus, Plus, Scan } from 'lucide-react';
import { type KeyboardEvent, type PointerEvent, useEffect, useRef, useState } from 'react';
import * as aria from 'react-aria-components';
import type { Point } from '../../engine/engine';
import { showProblem } from '../../state/actions';
import { problemOf } from '../../state/preview';
import { getState, useEditor } from '../../state/store';
import { replay } from '../../state/transport';
import { t } from '../../words';
import { IconButton, Tip } from '../controls/basic';
import { arrowOf, clamp, drag } from '../controls/drag';
import { moveCamera, zoomBy, zoomIn, zoomOut, zoomTo, zoomToFit } from './camera';
import { runLoop, shareOfActor, useReadout } from './loop';
import { actorCount, backdropOf, SubjectBar, ViewBar } from './ViewBar';

const zoomPerWheelPixel = 1.0015;
const cameraKeyPixels = 24;
/** A press that moves less than this many pixels is a click. */
const clickPixels = 4;

function Stats() {
  const stats = useReadout((state) => state.stats);
  const interval = useReadout((state) => state.interval);
  return (
    stats && (
      <p className="chip stats" aria-label={t('Statistics')}>
        <span>{actorCount(stats.actors)}</span>
        <span className="strong">
          {stats.drawCalls === 1 ? t('1 draw') : t('{count} draws', { count: stats.drawCalls })}
        </span>
        <span>{stats.milliseconds.toFixed(1)} ms CPU</span>
        {interval !== undefined && (
          <span>{t('{time} ms a frame', { time: interval.toFixed(1) })}</span>
        )}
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
    <p className="chip pixel mono" aria-label={t('Pixel')}>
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
      <IconButton icon={Minus} label={t('Zoom out')} keys="-" onPress={zoomOut} />
      <Tip text={t('Actual size')} keys="0">
        <aria.Button className="link" onPress={() => zoomTo(1)}>
          {zoom < 0.1 ? (zoom * 100).toFixed(1) : Math.round(zoom * 100)}%
        </aria.Button>
      </Tip>
      <IconButton icon={Plus} label={t('Zoom in')} keys="+" onPress={zoomIn} />
      <IconButton icon={Scan} label={t('Fit')} keys="F" onPress={zoomToFit} />
    </div>
  );
}

function ProblemBanner() {
  const problem = useEditor(problemOf);
  return (
    <div className="banner" role="alert">
      {problem && (
        <aria.Button className="callout error" onPress={() => showProblem(problem)}>
          <CircleAlert />
          <span title={problem.message}>
            <strong>{t('This is the last good picture.')} </strong>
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
  const [blow, setBlow] = useState<Point>();
  const isOnActor = useReadout(({ probe }) => probe !== undefined && !!shareOfActor(probe));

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

  const playFrom = (pixel: Point) => {
    const aim = shareOfActor(pixel);
    if (aim) {
      replay(aim);
      setBlow(pixel);
    }
  };
  const onPointerDown = (event: PointerEvent) => {
    const from = getState();
    const pans = event.shiftKey || event.button !== 0;
    let isDragging = false;
    drag(
      event,
      (dx, dy) => {
        isDragging ||= Math.hypot(dx, dy) >= clickPixels;
        if (isDragging) {
          moveCamera(from, dx, dy, pans);
        }
      },
      () => !isDragging && !pans && playFrom(pixelUnder(event)),
    );
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const arrow = arrowOf(event);
    const { probe, stats } = useReadout.getState();
    const [from, to] = stats?.corners ?? [];
    const middle = { x: canvas.width / 2, y: canvas.height / 2 };
    const { x, y } =
      probe ??
      (from && to && to.y > from.y ? { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 } : middle);
    if (event.key === 'Enter') {
      playFrom({ x, y });
    } else if (arrow && event.shiftKey) {
      moveCamera(getState(), arrow.x * cameraKeyPixels, arrow.y * cameraKeyPixels, event.altKey);
    } else if (arrow) {
      const step = Math.ceil(stats?.zoom ?? 1);
      probeAt({ x: x + arrow.x * step, y: y + arrow.y * step }, true);
    }
  };

  return (
    <section className="panel viewport" aria-label={t('Preview')}>
      <ViewBar />
      <div className="picture">
        <div
          ref={host}
          className="canvas-host"
          {...backdropOf(background)}
          data-on-actor={isOnActor || undefined}
          role="application"
          tabIndex={0}
          aria-label={t(
            'Picture. Arrow keys move the pixel read-out, and with Shift the camera. Enter plays from there.',
          )}
          onPointerDown={onPointerDown}
          onPointerMove={(event) => probeAt(pixelUnder(event), false)}
          onPointerLeave={endProbe}
          onBlur={endProbe}
          onKeyDown={onKeyDown}
          onContextMenu={(event) => event.preventDefault()}
          onDoubleClick={(event) => !shareOfActor(pixelUnder(event)) && zoomToFit()}
        />
        <Crosshair />
        {blow && (
          <span
            key={`${String(blow.x)} ${String(blow.y)}`}
            className="blow"
            style={{ left: blow.x / devicePixelRatio, top: blow.y / devicePixelRatio }}
            onAnimationEnd={() => setBlow(undefined)}
          />
        )}
        <SubjectBar />
        <div className="overlay top end">
          <PixelReadout />
        </div>
        <div className="overlay bottom">
          <Stats />
          <span className="spacer" />
          <Zoom />
        </div>
      </div>
      <ProblemBanner />
    </section>
  );
}
