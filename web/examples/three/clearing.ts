// The scenery: a clearing at night, with a fire in its middle. Nothing here knows of actorfx.

import * as THREE from 'three';

const night = '#161a38';

function add(scene: THREE.Scene, geometry: THREE.BufferGeometry, color: string): THREE.Mesh {
  const material = new THREE.MeshStandardMaterial({ color, flatShading: true });
  const mesh = new THREE.Mesh(geometry, material);
  mesh.castShadow = mesh.receiveShadow = true;
  scene.add(mesh);
  return mesh;
}

export function makeClearing(): { scene: THREE.Scene; fire: THREE.PointLight; logs: THREE.Group } {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(night);
  scene.fog = new THREE.Fog(night, 8, 18);
  const moon = new THREE.DirectionalLight('#8fa8ff', 1.3);
  moon.position.set(-2, 4, 5);
  const fire = new THREE.PointLight('#ff9448');
  fire.position.y = 1.3;
  fire.castShadow = true;
  fire.shadow.bias = -0.004;
  fire.shadow.radius = 3;
  scene.add(new THREE.HemisphereLight('#6478c8', '#3a2418', 1.2), moon, fire);
  add(scene, new THREE.CircleGeometry(20).rotateX(-Math.PI / 2), '#6b6650').castShadow = false;

  for (let i = 0; i < 26; i++) {
    const [turn, size] = [1.45 + i * 0.135, 0.8 + ((i * 0.618) % 1) * 0.6];
    const tree = add(scene, new THREE.ConeGeometry(0.7 * size, 2.8 * size, 7), '#3f7558');
    tree.position.setFromCylindricalCoords(5.6 + 1.3 * (i % 2), turn, 1.4 * size);
  }
  for (let i = 0; i < 11; i++) {
    const stone = add(scene, new THREE.DodecahedronGeometry(0.12 + 0.02 * (i % 3)), '#77717a');
    stone.position.setFromCylindricalCoords(0.55, (2 * Math.PI * i) / 11, 0.05);
    stone.rotation.set(i, 2 * i, 0);
    stone.castShadow = false;
  }
  const logs = new THREE.Group();
  for (let i = 0; i < 5; i++) {
    const leaning = new THREE.CylinderGeometry(0.05, 0.07, 0.7, 6)
      .rotateZ(0.5)
      .translate(0.19, 0.28, 0);
    const log = add(scene, leaning, '#4a2c1c').rotateY((2 * Math.PI * i) / 5);
    log.castShadow = false;
    logs.add(log);
  }
  scene.add(logs);
  return { scene, fire, logs };
}
