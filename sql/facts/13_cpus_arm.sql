-- Arm cores, by the implementer and part of their MIDR.

INSERT INTO cpu_model (name, vendor, names) VALUES
  ('cortex-a34', 'arm64', 'arm/cortex-a34'),
  ('cortex-a35', 'arm64', 'arm/cortex-a35'),
  ('cortex-a53', 'arm64', 'arm/cortex-a53,arm_ac53,arm/armv8-ca53'),
  ('cortex-a55', 'arm64', 'arm/cortex-a55,arm_ac55'),
  ('cortex-a57-a72', 'arm64', 'arm/cortex-a57-a72,arm/armv8-ca57'),
  ('cortex-a65-e1', 'arm64', 'arm/cortex-a65-e1'),
  ('cortex-a73', 'arm64', 'arm/cortex-a73'),
  ('cortex-a75', 'arm64', 'arm/cortex-a75'),
  ('cortex-a76', 'arm64', 'arm/cortex-a76,arm_ac76'),
  ('cortex-a77', 'arm64', 'arm/cortex-a77'),
  ('cortex-a78', 'arm64', 'arm/cortex-a78'),
  ('cortex-a510', 'arm64', 'arm/cortex-a510'),
  ('cortex-a710', 'arm64', 'arm/cortex-a710'),
  ('cortex-x1', 'arm64', 'arm/cortex-x1'),
  ('cortex-x2', 'arm64', 'arm/cortex-x2'),
  ('neoverse-n1', 'arm64', 'Graviton 2,Ampere Altra,arm/neoverse-n1,arm_n1'),
  ('neoverse-v1', 'arm64', 'Graviton 3,arm/neoverse-v1,arm_v1'),
  ('neoverse-n2-v2', 'arm64', 'arm/neoverse-n2-v2'),
  ('thunderx2', 'arm64', 'cavium/thunderx2,arm_thunderx2,arm/armv8-thunderx2'),
  ('a64fx', 'arm64', 'fujitsu/a64fx,arm_a64fx'),
  ('hip08', 'arm64', 'Kunpeng 920,hisilicon/hip08,arm_kunpeng'),
  ('emag', 'arm64', 'X-Gene,ampere/emag,arm_xgene,arm/armv8-xgene'),
  ('ampereone', 'arm64', 'ampere/ampereone'),
  ('ampereonex', 'arm64', 'ampere/ampereonex');

INSERT INTO cpu_model (name, vendor, names) VALUES
  ('arm1176', 'arm', 'arm/armv6'),
  ('arm11mpcore', 'arm', 'arm/mpcore'),
  ('cortex-a5', 'arm', 'arm/armv7-ca5'),
  ('cortex-a7', 'arm', 'arm_ac7,arm/armv7-ca7'),
  ('cortex-a8', 'arm', 'arm_ac8,arm/armv7'),
  ('cortex-a9', 'arm', 'arm_ac9,arm/armv7-ca9'),
  ('cortex-a15', 'arm', 'arm_ac15,arm/armv7-ca15'),
  ('cortex-a17', 'arm', 'arm/armv7-ca17'),
  ('krait', 'arm', 'qcom_krait,arm/armv7-krait'),
  ('scorpion', 'arm', 'arm/armv7-scorpion'),
  ('scorpionmp', 'arm', 'arm/armv7-scorpionmp'),
  ('xscale1', 'arm', 'arm/xscale1'),
  ('xscale2', 'arm', 'arm/xscale2');

INSERT INTO model_number (cpu, number) VALUES
  ('cortex-a34', 0x41d02), ('cortex-a35', 0x41d04), ('cortex-a53', 0x41d03), ('cortex-a53', 0x42100),
  ('cortex-a55', 0x41d05), ('cortex-a57-a72', 0x41d07), ('cortex-a57-a72', 0x41d08),
  ('cortex-a65-e1', 0x41d06), ('cortex-a65-e1', 0x41d4a), ('cortex-a73', 0x41d09), ('cortex-a75', 0x41d0a),
  ('cortex-a76', 0x41d0b), ('cortex-a77', 0x41d0d), ('cortex-a78', 0x41d41), ('cortex-a78', 0x41d4b),
  ('cortex-a510', 0x41d46), ('cortex-a710', 0x41d47), ('cortex-x1', 0x41d44), ('cortex-x1', 0x41d4c),
  ('cortex-x2', 0x41d48), ('neoverse-n1', 0x41d0c), ('neoverse-v1', 0x41d40), ('neoverse-n2-v2', 0x41d49),
  ('neoverse-n2-v2', 0x41d4f), ('thunderx2', 0x430af), ('thunderx2', 0x42516), ('a64fx', 0x46001),
  ('hip08', 0x48d01), ('emag', 0x50000), ('ampereone', 0xc0ac3), ('ampereonex', 0xc0ac4),
  ('arm1176', 0x41b76), ('arm11mpcore', 0x41b02), ('cortex-a5', 0x41c05), ('cortex-a7', 0x41c07),
  ('cortex-a8', 0x41c08), ('cortex-a9', 0x41c09), ('cortex-a15', 0x41c0f), ('cortex-a17', 0x41c0e),
  ('krait', 0x5104d), ('krait', 0x5106f), ('scorpion', 0x5100f), ('scorpionmp', 0x5102d);

INSERT INTO cpu_part (cpu, id, names) VALUES
  ('cortex-a57-a72', '0x00000000410fd070', 'Cortex-A57,arm_ac57'),
  ('cortex-a57-a72', '0x00000000410fd080', 'Cortex-A72,arm_ac72'),
  ('cortex-a65-e1', '0x00000000410fd060', 'Cortex-A65'),
  ('cortex-a65-e1', '0x00000000410fd4a0', 'Neoverse E1'),
  ('neoverse-n2-v2', '0x00000000410fd490', 'Neoverse N2,arm_n2'),
  ('neoverse-n2-v2', '0x00000000410fd4f0', 'Neoverse V2,Graviton 4,Grace,arm_v2');

INSERT INTO pmu_spans (pmu, names) VALUES
  ('tx2_*', 'thunderx2'),
  ('hisi_sccl*', 'hip08'),
  ('arm/armv8-pmuv3-common', 'arm64');
