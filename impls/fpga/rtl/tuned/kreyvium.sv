// The Kreyvium stream cipher: Trivium with a key and an IV of 128 bits, which feed every step.
// 128 * Blocks bits a cycle, the earliest in bit 0; the bit order is that of trivium.sv.
module kreyvium
  import tuned_pkg::*;
#(
    parameter int Blocks = 1  // 1 or 2
) (
    input  logic                  clk_i,
    input  logic                  rst_ni,
    input  logic                  load_i,
    input  long_seed_t            seed_i,
    output logic                  valid_o,  // low from reset until a seed is loaded and mixed
    input  logic                  advance_i,
    output logic [128*Blocks-1:0] stream_o
);
  // Nine blocks mix the seed, and the tenth is the first of the stream.
  localparam int WarmupCycles = 10 / Blocks;

  // The key and the IV feed each step a bit, their highest first, and start again each block.
  logic [127:0] key_q, iv_q, block_q;
  logic [92:0] a_q, a_d;
  logic [83:0] b_q, b_d;
  logic [110:0] c_q, c_d;
  logic [63:0] t1, t2, t3;
  logic [128*Blocks-1:0] fresh;
  logic [3:0] warmup_q;

  always_comb begin
    {a_d, b_d, c_d} = {a_q, b_q, c_q};
    for (int word = 0; word < 2 * Blocks; word++) begin
      t1 = a_d[27+:64] ^ a_d[0+:64];
      t2 = b_d[15+:64] ^ b_d[0+:64];
      t3 = c_d[45+:64] ^ c_d[0+:64] ^ key_q[64*(word%2)+:64];
      fresh[64*word+:64] = t1 ^ t2 ^ t3;
      t1 = t1 ^ (a_d[2+:64] & a_d[1+:64]) ^ b_d[6+:64] ^ iv_q[64*(word%2)+:64];
      t2 = t2 ^ (b_d[2+:64] & b_d[1+:64]) ^ c_d[24+:64];
      t3 = t3 ^ (c_d[2+:64] & c_d[1+:64]) ^ a_d[24+:64];
      a_d = {t3, a_d[92:64]};
      b_d = {t1, b_d[83:64]};
      c_d = {t2, c_d[110:64]};
    end
  end

  assign stream_o = (128 * Blocks)'({fresh, block_q});

  always_ff @(posedge clk_i) begin
    if (load_i) begin
      for (int i = 0; i < 128; i++) {iv_q[i], key_q[i]} <= {seed_i[255-i], seed_i[127-i]};
      {a_q, b_q, c_q} <= {seed_i[127-:93], seed_i[255:128], {66{1'b1}}, 1'b0};
    end else if (advance_i || warmup_q != 0) begin
      {a_q, b_q, c_q} <= {a_d, b_d, c_d};
      block_q         <= fresh[128*(Blocks-1)+:128];
    end

    if (!rst_ni || load_i) begin
      valid_o  <= 1'b0;
      warmup_q <= rst_ni ? 4'(WarmupCycles) : '0;
    end else if (warmup_q != 0) begin
      valid_o  <= warmup_q == 1;
      warmup_q <= warmup_q - 1'b1;
    end
  end
endmodule
